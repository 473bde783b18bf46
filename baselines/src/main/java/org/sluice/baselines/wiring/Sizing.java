package org.sluice.baselines.wiring;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.deeplearning4j.nn.conf.InputPreProcessor;
import org.deeplearning4j.nn.conf.RNNFormat;
import org.deeplearning4j.nn.conf.graph.LayerVertex;
import org.deeplearning4j.nn.conf.inputs.InputType;
import org.deeplearning4j.nn.conf.inputs.InputType.InputTypeRecurrent;
import org.deeplearning4j.nn.conf.layers.BatchNormalization;
import org.deeplearning4j.nn.conf.layers.FeedForwardLayer;
import org.deeplearning4j.nn.conf.layers.GlobalPoolingLayer;
import org.deeplearning4j.nn.conf.layers.Layer;
import org.deeplearning4j.nn.conf.layers.PReLULayer;
import org.deeplearning4j.nn.conf.layers.misc.ElementWiseMultiplicationLayer;
import org.deeplearning4j.nn.conf.preprocessor.CnnToFeedForwardPreProcessor;
import org.deeplearning4j.nn.conf.preprocessor.CnnToRnnPreProcessor;
import org.deeplearning4j.nn.conf.preprocessor.ComposableInputPreProcessor;
import org.deeplearning4j.nn.conf.preprocessor.FeedForwardToCnnPreProcessor;
import org.deeplearning4j.nn.conf.preprocessor.FeedForwardToRnnPreProcessor;
import org.deeplearning4j.nn.conf.preprocessor.RnnToFeedForwardPreProcessor;
import org.deeplearning4j.preprocessors.KerasFlattenRnnPreprocessor;
import org.deeplearning4j.preprocessors.ReshapePreprocessor;
import org.jspecify.annotations.Nullable;

/**
 * Carries shapes from a network's inputs to its output, and sets each layer's input size and conversion. DL4J's own pass
 * keeps stale conversions, and cannot lead a sequence into a dense layer or batch normalisation. Allocates no arrays.
 */
final class Sizing {
    static final long MOST_PARAMETERS = 1 << 28;
    /** Over all layers. */
    static final long MOST_VALUES_IN_A_ROW = 1 << 24;

    private static final long MOST_UNITS = 1 << 20;
    private static final List<Class<?>> DERIVED = List.of(
            CnnToFeedForwardPreProcessor.class,
            CnnToRnnPreProcessor.class,
            FeedForwardToRnnPreProcessor.class,
            RnnToFeedForwardPreProcessor.class,
            KerasFlattenRnnPreprocessor.class);

    private final Wiring wiring;
    private final Map<String, InputType> types = new HashMap<>();
    /** The vertices that give a sequence as a matrix with a row for each step. */
    private final Set<String> folded = new HashSet<>();

    private long parameters;
    private long valuesInARow;
    private boolean ownConversions;

    Sizing(Wiring wiring, List<RowShape> shapes) {
        this.wiring = wiring;
        for (int i = 0; i < shapes.size(); i++) {
            countValues(shapes.get(i).values());
            types.put(wiring.inputs().get(i), shapes.get(i).type());
        }
        for (Vertex vertex : wiring.vertices()) {
            try {
                size(vertex);
            } catch (RuntimeException e) {
                throw new IllegalArgumentException(
                        "at layer " + vertex.name() + " (" + NetworkTitle.of(vertex) + "): " + NetworkJson.reason(e));
            }
        }
    }

    InputType typeOf(String name) {
        return Objects.requireNonNull(types.get(name));
    }

    long parameters() {
        return parameters;
    }

    long valuesInARow() {
        return valuesInARow;
    }

    boolean hasOwnConversions() {
        return ownConversions;
    }

    private void size(Vertex vertex) {
        InputType[] inputs = vertex.inputs().stream().map(this::typeOf).toArray(InputType[]::new);
        Layer layer = vertex.layer();
        InputType output;
        if (layer == null) {
            output = vertex.content().getOutputType(0, inputs);
            if (folded.containsAll(vertex.inputs())) {
                folded.add(vertex.name());
            }
        } else {
            output = sizeLayer(vertex, layer, inputs[0]);
        }
        long[] shape = output.getShape(false);
        require(Arrays.stream(shape).allMatch(size -> size > 0), "it would give " + Arrays.toString(shape) + " values");
        long values = Arrays.stream(shape).reduce(1, Math::multiplyExact);
        long own = vertex.content().numParams(true);
        require(own >= 0 && own <= MOST_PARAMETERS - parameters, "the limit is " + MOST_PARAMETERS + " parameters");
        parameters += own;
        countValues(values);
        if (shape.length > 1 && vertex.core() instanceof FeedForwardLayer sized && sized.getNOut() > 0) {
            // A convolution copies a window for each position.
            countValues(values / sized.getNOut() * (own / sized.getNOut()));
        }
        types.put(vertex.name(), output);
    }

    private InputType sizeLayer(Vertex vertex, Layer layer, InputType given) {
        List<InputPreProcessor> conversions = new ArrayList<>();
        boolean isFolded = folded.contains(vertex.inputs().getFirst());
        Appetite appetite = Appetite.of(vertex);
        InputPreProcessor stated = vertex.preProcessor();
        boolean keepsStated = stated != null && !isDerived(stated, given);
        ownConversions |= keepsStated;
        boolean bySteps = !keepsStated && given instanceof InputTypeRecurrent && worksBySteps(vertex, appetite);
        if (isFolded != bySteps) {
            conversions.add(
                    bySteps
                            ? new RnnToFeedForwardPreProcessor(RNNFormat.NCW)
                            : new FeedForwardToRnnPreProcessor(RNNFormat.NCW));
        }
        InputType input = given;
        if (bySteps) {
            input = InputType.feedForward(((InputTypeRecurrent) given).getSize());
        } else {
            InputPreProcessor conversion = keepsStated ? stated : conversion(layer, appetite, given);
            if (conversion != null) {
                conversions.add(conversion);
                input = conversion.getOutputType(given);
            }
            if (input instanceof InputTypeRecurrent sequence && sequence.getTimeSeriesLength() < 0) {
                input = InputType.recurrent(sequence.getSize(), 1, sequence.getFormat());
            }
        }
        ((LayerVertex) vertex.content())
                .setPreProcessor(
                        conversions.size() > 1
                                ? new ComposableInputPreProcessor(conversions.toArray(InputPreProcessor[]::new))
                                : conversions.stream().findFirst().orElse(null));
        InputType output = resize(vertex, layer, input);
        if (bySteps) {
            folded.add(vertex.name());
            return InputType.recurrent(
                    output.arrayElementsPerExample(), ((InputTypeRecurrent) given).getTimeSeriesLength());
        }
        return output;
    }

    private static InputType resize(Vertex vertex, Layer layer, InputType input) {
        layer.setNIn(input, true);
        if (layer instanceof PReLULayer slopes) {
            slopes.setInputShape(input.getShape(false));
        }
        if (vertex.core() instanceof FeedForwardLayer sized) {
            if (sized instanceof ElementWiseMultiplicationLayer) {
                sized.setNOut(sized.getNIn());
            }
            require(Math.max(sized.getNIn(), sized.getNOut()) <= MOST_UNITS, "the limit is " + MOST_UNITS + " units");
        }
        // DL4J says that pooling a sequence leaves one.
        if (layer instanceof GlobalPoolingLayer pooling && input instanceof InputTypeRecurrent sequence) {
            return pooling.isCollapseDimensions()
                    ? InputType.feedForward(sequence.getSize())
                    : InputType.recurrent(sequence.getSize(), 1);
        }
        return layer.getOutputType(0, input);
    }

    /** Whether a layer for vectors is applied to each step of a sequence. Otherwise it gets all steps as one vector. */
    private boolean worksBySteps(Vertex vertex, Appetite appetite) {
        return vertex.core() instanceof BatchNormalization
                || (appetite == Appetite.FLAT
                        && wiring.after(vertex.name()).stream()
                                .anyMatch(later -> Appetite.of(later) == Appetite.SEQUENCE));
    }

    private static @Nullable InputPreProcessor conversion(Layer layer, Appetite appetite, InputType given) {
        if (appetite == Appetite.FLAT && given instanceof InputTypeRecurrent) {
            return new ReshapePreprocessor(given.getShape(false), new long[] {given.arrayElementsPerExample()}, false);
        }
        return appetite == Appetite.ANY ? null : layer.getPreProcessorForInputType(given);
    }

    /** Whether the shapes decide this conversion, so that the one in the configuration may be stale. */
    private static boolean isDerived(InputPreProcessor stated, InputType given) {
        if (stated instanceof ComposableInputPreProcessor several) {
            return Arrays.stream(several.getInputPreProcessors()).allMatch(each -> isDerived(each, given));
        } else if (stated instanceof ReshapePreprocessor reshape) {
            return reshape.getTargetShape().length == 1;
        }
        return DERIVED.contains(stated.getClass())
                || (stated instanceof FeedForwardToCnnPreProcessor && given.getType() == InputType.Type.CNN);
    }

    private void countValues(long values) {
        require(
                values <= MOST_VALUES_IN_A_ROW - valuesInARow,
                "the limit is " + MOST_VALUES_IN_A_ROW + " values for one row");
        valuesInARow += values;
    }

    private static void require(boolean condition, String complaint) {
        if (!condition) {
            throw new IllegalArgumentException(complaint);
        }
    }
}
