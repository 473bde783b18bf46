package org.sluice.experiments.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SbatchOptionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # options                             | environment                     | for a GPU job                      | for another
                                                  |                                 | --gres=gpu:1                       |
            --gres=lscratch:50                    |                                 | --gres=lscratch:50,gpu:1           | --gres=lscratch:50
            --gres lscratch:50;--mem 4G           |                                 | --mem 4G --gres=lscratch:50,gpu:1  | --mem 4G --gres=lscratch:50
                                                  | SBATCH_GRES=lscratch:50         | --gres=lscratch:50,gpu:1           | --gres=lscratch:50
            --gres=lscratch:50;--gres=gpu:a100:2  |                                 | --gres=lscratch:50,gpu:a100:2      | --gres=lscratch:50,gpu:a100:2
            --gres=lscratch:9                     | SBATCH_GRES=gpu:2,lscratch:50   | --gres=gpu:2,lscratch:9            | --gres=gpu:2,lscratch:9
            --gres=gpu;--gres=gpu:t4:1,gpu:a10:1  |                                 | --gres=gpu:t4:1,gpu:a10:1          | --gres=gpu:t4:1,gpu:a10:1
            --gres=gpumem:10g                     |                                 | --gres=gpumem:10g,gpu:1            | --gres=gpumem:10g
            --gres=gres/gpu:2                     |                                 | --gres=gres/gpu:2                  | --gres=gres/gpu:2
            --gres=shard:1                        |                                 | --gres=shard:1                     | --gres=shard:1
            --gres=none                           | SBATCH_GRES=lscratch:50         | --gres=gpu:1                       | --gres=none
            --gres-flags=enforce-binding          |                                 | --gres-flags=enforce-binding --gres=gpu:1 | --gres-flags=enforce-binding
            --gpus=2;--gres=lscratch:50           |                                 | --gpus=2 --gres=lscratch:50        | --gpus=2 --gres=lscratch:50
            -G 2                                  |                                 | -G 2                               | -G 2
            --gpus-per-node=a100:1                |                                 | --gpus-per-node=a100:1             | --gpus-per-node=a100:1
            --tres-per-task=cpu=2,gres/gpu=1      |                                 | --tres-per-task=cpu=2,gres/gpu=1   | --tres-per-task=cpu=2,gres/gpu=1
            --tres-per-task=cpu=2                 |                                 | --tres-per-task=cpu=2 --gres=gpu:1 | --tres-per-task=cpu=2
                                                  | SBATCH_GPUS_PER_TASK=1          |                                    |
                                                  | SBATCH_TRES_PER_TASK=gres/gpu:1 |                                    |
                                                  | SBATCH_GPU_BIND=closest         | --gres=gpu:1                       |
            """)
    void resourcesAreMergedAndTheUsersGpusKept(String options, String variable, String forGpu, String forCpu) {
        Map<String, String> environment =
                variable == null ? Map.of() : Map.of(variable.split("=", 2)[0], variable.split("=", 2)[1]);

        assertThat(SbatchOptions.arguments(words(options, ";"), environment, true))
                .isEqualTo(words(forGpu, " "));
        assertThat(SbatchOptions.arguments(words(options, ";"), environment, false))
                .isEqualTo(words(forCpu, " "));
    }

    private static List<String> words(String text, String separator) {
        return text == null ? List.of() : List.of(text.split(separator));
    }
}
