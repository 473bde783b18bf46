package org.sluice.core.device;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** How much memory outside the heap this process may fill with copies of rows. */
final class HostMemory {
    /** Java's own, and the code and contexts of the GPU libraries. */
    private static final long FIXED_BYTES = 1L << 30;

    private HostMemory() {}

    static long forRows() {
        return forRows(
                Runtime.getRuntime().maxMemory(),
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize(),
                System.getenv("SLURM_MEM_PER_NODE"));
    }

    /**
     * The launcher and a Slurm task give the heap three quarters of their memory, so a third of the heap is the most that
     * can be counted on. It is less where the user has raised the heap.
     *
     * @param machine the memory of the machine or container
     * @param jobMebibytes Slurm's {@code --mem}, where 0 stands for the whole node
     */
    static long forRows(long heap, long machine, @Nullable String jobMebibytes) {
        long job = NumberUtils.toLong(jobMebibytes) << 20;
        long outside = Math.min(heap / 3, (job > 0 ? Math.min(job, machine) : machine) - heap);
        // Making a copy takes half as much again for a moment.
        return Math.max(0, (outside - FIXED_BYTES) / 3 * 2);
    }
}
