package org.sluice.baselines.wiring;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.deeplearning4j.nn.conf.dropout.Dropout;
import org.deeplearning4j.nn.conf.dropout.IDropout;
import org.deeplearning4j.nn.conf.layers.ActivationLayer;
import org.deeplearning4j.nn.conf.layers.BaseLayer;
import org.deeplearning4j.nn.conf.layers.BaseOutputLayer;
import org.deeplearning4j.nn.conf.layers.BatchNormalization;
import org.deeplearning4j.nn.conf.layers.Convolution1DLayer;
import org.deeplearning4j.nn.conf.layers.ConvolutionLayer;
import org.deeplearning4j.nn.conf.layers.DropoutLayer;
import org.deeplearning4j.nn.conf.layers.FeedForwardLayer;
import org.deeplearning4j.nn.conf.layers.GlobalPoolingLayer;
import org.deeplearning4j.nn.conf.layers.Layer;
import org.deeplearning4j.nn.conf.layers.LossLayer;
import org.deeplearning4j.nn.conf.layers.RnnLossLayer;
import org.deeplearning4j.nn.conf.layers.Subsampling1DLayer;
import org.deeplearning4j.nn.conf.layers.SubsamplingLayer;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.learning.config.IUpdater;
import org.nd4j.linalg.learning.regularization.L2Regularization;
import org.sluice.core.Decimals;

/** A network in one line, such as {@code dense 64 relu > dropout 0.2 > softmax; Adam 0.001}. */
public final class NetworkTitle {
    private NetworkTitle() {}

    /** A graph's vertex that does not simply read the one before it names what it reads. */
    public static String of(Wiring wiring) {
        List<String> steps = new ArrayList<>();
        List<String> before = wiring.inputs();
        boolean named = !wiring.isChain();
        for (Vertex vertex : wiring.vertices()) {
            String source = vertex.inputs().equals(before) ? "" : " of " + String.join("+", vertex.inputs());
            steps.add((named ? vertex.name() + ": " : "") + of(vertex) + source);
            before = List.of(vertex.name());
        }
        String training = wiring.vertices().stream()
                .map(Vertex::core)
                .flatMap(layer -> layer instanceof BaseLayer trained ? training(trained) : Stream.empty())
                .distinct()
                .collect(Collectors.joining(", "));
        return String.join(" > ", steps) + (training.isEmpty() ? "" : "; " + training);
    }

    static String of(Vertex vertex) {
        Layer core = vertex.core();
        if (core == null) {
            return words(vertex.content());
        }
        StringBuilder text = new StringBuilder();
        if (core.getIDropout() != null && (core instanceof DropoutLayer || hasWeights(core))) {
            text.append(dropout(core.getIDropout())).append(core instanceof DropoutLayer ? "" : " > ");
        }
        for (Layer layer = vertex.layer();
                layer != null && Vertex.wrapped(layer) != null;
                layer = Vertex.wrapped(layer)) {
            text.append(words(layer)).append(' ');
        }
        return core instanceof DropoutLayer ? text.toString() : text + describe(core);
    }

    private static String describe(Layer layer) {
        return switch (layer) {
            case BatchNormalization _ -> "batch norm";
            case ActivationLayer activation -> String.valueOf(activation.getActivationFn());
            case SubsamplingLayer pooling ->
                lower(pooling.getPoolingType()) + " pool "
                        + kernel(pooling.getKernelSize(), layer instanceof Subsampling1DLayer);
            case GlobalPoolingLayer pooling -> "global " + lower(pooling.getPoolingType()) + " pool";
            case BaseOutputLayer _, LossLayer _, RnnLossLayer _ ->
                String.valueOf(((BaseLayer) layer).getActivationFn());
            case ConvolutionLayer convolution ->
                "conv " + convolution.getNOut() + " of "
                        + kernel(convolution.getKernelSize(), layer instanceof Convolution1DLayer) + " "
                        + convolution.getActivationFn();
            case FeedForwardLayer sized -> words(layer) + " " + sized.getNOut() + " " + sized.getActivationFn();
            default -> words(layer);
        };
    }

    private static boolean hasWeights(Layer layer) {
        return layer instanceof BaseLayer && !(layer instanceof BatchNormalization);
    }

    private static Stream<String> training(BaseLayer layer) {
        IUpdater updater = layer.getIUpdater();
        if (updater == null || !hasWeights(layer) || layer instanceof DropoutLayer) {
            return Stream.empty();
        }
        String rate = updater.hasLearningRate() ? " " + number(updater.getLearningRate(0, 0)) : "";
        return Stream.concat(
                Stream.of(updater.getClass().getSimpleName() + rate),
                Stream.ofNullable(layer.getRegularization())
                        .flatMap(List::stream)
                        .map(penalty -> penalty instanceof L2Regularization l2
                                ? "l2 " + number(l2.getL2().valueAt(0, 0))
                                : words(penalty)));
    }

    /** The share that is dropped, as papers give it. DL4J's number is the share that is kept. */
    private static String dropout(IDropout dropout) {
        return dropout instanceof Dropout plain && plain.getPSchedule() == null
                ? "dropout " + number(1 - plain.getP())
                : words(dropout);
    }

    private static String kernel(int[] sizes, boolean oneDimensional) {
        return Arrays.stream(sizes)
                .limit(oneDimensional ? 1 : sizes.length)
                .mapToObj(String::valueOf)
                .collect(Collectors.joining("x"));
    }

    private static String words(Object part) {
        return lower(part.getClass()
                .getSimpleName()
                .replaceAll("(Layer|Vertex|Regularization)$", "")
                .replaceAll("(?<=[a-z])(?=[A-Z][a-z])", " "));
    }

    private static String lower(@Nullable Object name) {
        return Objects.toString(name).toLowerCase(Locale.ROOT);
    }

    private static String number(double value) {
        return Double.isFinite(value)
                ? Decimals.plain(new BigDecimal(value, new MathContext(3)))
                : String.valueOf(value);
    }
}
