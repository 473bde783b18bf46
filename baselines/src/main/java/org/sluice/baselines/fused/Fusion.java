package org.sluice.baselines.fused;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.deeplearning4j.nn.api.OptimizationAlgorithm;
import org.deeplearning4j.nn.conf.ConvolutionMode;
import org.deeplearning4j.nn.conf.GradientNormalization;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.dropout.Dropout;
import org.deeplearning4j.nn.conf.graph.LayerVertex;
import org.deeplearning4j.nn.conf.layers.ActivationLayer;
import org.deeplearning4j.nn.conf.layers.BaseLayer;
import org.deeplearning4j.nn.conf.layers.BatchNormalization;
import org.deeplearning4j.nn.conf.layers.Convolution1D;
import org.deeplearning4j.nn.conf.layers.Convolution1DLayer;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.DropoutLayer;
import org.deeplearning4j.nn.conf.layers.GlobalPoolingLayer;
import org.deeplearning4j.nn.conf.layers.LSTM;
import org.deeplearning4j.nn.conf.layers.Layer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.conf.layers.Pooling1D;
import org.deeplearning4j.nn.conf.layers.PoolingType;
import org.deeplearning4j.nn.conf.layers.Subsampling1DLayer;
import org.deeplearning4j.nn.conf.layers.recurrent.LastTimeStep;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.activations.IActivation;
import org.nd4j.linalg.activations.impl.ActivationIdentity;
import org.nd4j.linalg.activations.impl.ActivationReLU;
import org.nd4j.linalg.activations.impl.ActivationSigmoid;
import org.nd4j.linalg.activations.impl.ActivationSoftmax;
import org.nd4j.linalg.activations.impl.ActivationTanH;
import org.nd4j.linalg.learning.config.IUpdater;
import org.nd4j.linalg.learning.regularization.L2Regularization;
import org.nd4j.linalg.learning.regularization.Regularization;
import org.nd4j.linalg.lossfunctions.impl.LossMCXENT;
import org.nd4j.linalg.lossfunctions.impl.LossMSE;
import org.nd4j.linalg.lossfunctions.impl.LossNegativeLogLikelihood;
import org.nd4j.linalg.schedule.FixedSchedule;
import org.sluice.baselines.wiring.Blueprint;
import org.sluice.baselines.wiring.RowShape;
import org.sluice.baselines.wiring.Vertex;

/** A DL4J configuration translated into fused operations. Whatever they would not do exactly is left to DL4J. */
public final class Fusion {
    private static final Map<IActivation, Squash> SQUASHES = Map.of(
            new ActivationReLU(),
            Squash.RELU,
            new ActivationSigmoid(),
            Squash.SIGMOID,
            new ActivationTanH(),
            Squash.TANH);
    /** Exact classes, since a subclass may compute anything. */
    private static final List<Class<?>> LAYERS = List.of(
            DenseLayer.class,
            OutputLayer.class,
            ActivationLayer.class,
            DropoutLayer.class,
            BatchNormalization.class,
            Convolution1DLayer.class,
            Convolution1D.class,
            Subsampling1DLayer.class,
            Pooling1D.class,
            GlobalPoolingLayer.class,
            LSTM.class);

    private static final List<Class<?>> LOSSES = List.of(LossMCXENT.class, LossNegativeLogLikelihood.class);

    private final Blueprint blueprint;
    private final FusedPlan plan;
    private final Target target;
    /** One for each part with weights. */
    private final List<Descent.Rule> rules = new ArrayList<>();

    private boolean exact = true;

    private Fusion(Blueprint blueprint, FusedPlan plan, Target target) {
        this.target = target;
        this.blueprint = blueprint;
        this.plan = plan;
    }

    /** Empty if the network has anything that only DL4J can compute. */
    public static Optional<Fusion> of(Blueprint blueprint, Target target) {
        RowShape shape = blueprint.shapes().getFirst();
        int[] sizes = shape.sizes();
        if (!blueprint.wiring().isChain() || blueprint.hasOwnConversions() || sizes.length > 2) {
            return Optional.empty();
        }
        Fusion fusion = new Fusion(
                blueprint, new FusedPlan(shape.isSequence() ? sizes[0] : 1, sizes[sizes.length - 1]), target);
        for (Vertex vertex : blueprint.wiring().vertices()) {
            if (fusion.exact) {
                fusion.add(vertex);
            }
        }
        return fusion.exact ? Optional.of(fusion) : Optional.empty();
    }

    public FusedPlan plan() {
        return plan;
    }

    Target target() {
        return target;
    }

    List<Descent.Rule> rules() {
        return rules;
    }

    private void add(Vertex vertex) {
        Layer layer = Objects.requireNonNull(vertex.layer());
        boolean lastStepOnly = layer.getClass() == LastTimeStep.class;
        if (lastStepOnly) {
            layer = ((LastTimeStep) layer).getUnderlying();
            need(layer instanceof LSTM);
        }
        NeuralNetConfiguration conf = ((LayerVertex) vertex.content()).getLayerConf();
        need(LAYERS.contains(layer.getClass()) && isEmpty(layer.getConstraints()));
        need(conf.isMiniBatch() && conf.isMinimize());
        need(conf.getOptimizationAlgo() == OptimizationAlgorithm.STOCHASTIC_GRADIENT_DESCENT);
        if (!exact) {
            return;
        }
        long[] shape = blueprint.typeOf(vertex.name()).getShape(false);
        int units = (int) shape[0];
        int steps = shape.length > 1 ? (int) shape[1] : 1;
        switch (layer) {
            case ActivationLayer activation -> squash(activation.getActivationFn());
            case DropoutLayer _ -> dropout(layer);
            case Subsampling1DLayer pool -> {
                need(pool.getPoolingType() == PoolingType.MAX && pool.getPadding()[0] == 0);
                plan.maxPool(window(
                        pool.getKernelSize(), pool.getStride(), pool.getDilation(), pool.getConvolutionMode(), steps));
            }
            case GlobalPoolingLayer pool -> {
                need(pool.getPoolingType() == PoolingType.MAX
                        && pool.getPoolingDimensions() == null
                        && shape.length == 1);
                plan.maxPool(SlidingWindow.over(plan.output().steps()));
            }
            default -> {
                addWeighted((BaseLayer) layer, units, steps, lastStepOnly);
                if (layer instanceof OutputLayer) {
                    need(vertex.equals(blueprint.wiring().output()));
                }
            }
        }
    }

    private void addWeighted(BaseLayer layer, int units, int steps, boolean lastStepOnly) {
        addRule(layer);
        if (layer instanceof BatchNormalization norm) {
            need(norm.isUseLogStd() && norm.isMinibatch() && !norm.isLockGammaBeta());
            plan.batchNorm(norm.getDecay(), norm.getEps());
            return;
        }
        int flattened = layer instanceof DenseLayer || layer instanceof OutputLayer
                ? plan.output().steps() / steps
                : 1;
        if (flattened > 1) {
            plan.flatten();
        }
        dropout(layer);
        switch (layer) {
            case LSTM lstm -> {
                need(lstm.getActivationFn() instanceof ActivationTanH
                        && lstm.getGateActivationFn() instanceof ActivationSigmoid);
                plan.lstm(units, lastStepOnly);
            }
            case Convolution1DLayer conv -> {
                need(conv.hasBias() && conv.getPadding()[0] == 0);
                plan.convolution(
                        units,
                        window(
                                conv.getKernelSize(),
                                conv.getStride(),
                                conv.getDilation(),
                                conv.getConvolutionMode(),
                                steps));
                squash(conv.getActivationFn());
            }
            case OutputLayer output -> {
                need(output.hasBias() && givesTarget(output));
                plan.dense(units, flattened);
            }
            default -> {
                need(((DenseLayer) layer).hasBias() && !((DenseLayer) layer).hasLayerNorm());
                plan.dense(units, flattened);
                squash(layer.getActivationFn());
            }
        }
    }

    private boolean givesTarget(OutputLayer output) {
        return switch (target) {
            case CLASS ->
                output.getActivationFn() instanceof ActivationSoftmax
                        && output.getLossFn() instanceof LossMCXENT loss
                        && LOSSES.contains(loss.getClass())
                        && loss.getWeights() == null;
            case FEATURES ->
                output.getActivationFn() instanceof ActivationIdentity
                        && output.getLossFn().equals(new LossMSE());
        };
    }

    private void addRule(BaseLayer layer) {
        IUpdater updater = layer.getIUpdater();
        need(updater != null && Descent.UPDATERS.contains(updater.getClass()));
        need(layer.getBiasUpdater() == null || layer.getBiasUpdater().equals(updater));
        need(layer.getGradientNormalization() == null
                || layer.getGradientNormalization() == GradientNormalization.None);
        need(layer.getWeightNoise() == null && isEmpty(layer.getRegularizationBias()));
        double l2 = 0;
        for (Regularization penalty :
                Objects.requireNonNullElse(layer.getRegularization(), List.<Regularization>of())) {
            if (penalty instanceof L2Regularization squares && squares.getL2() instanceof FixedSchedule fixed) {
                l2 += fixed.valueAt(0, 0);
            } else {
                exact = false;
            }
        }
        rules.add(new Descent.Rule(updater, layer instanceof BatchNormalization ? 0 : (float) l2));
    }

    private SlidingWindow window(int[] size, int[] stride, int[] dilation, ConvolutionMode mode, int positions) {
        need(dilation[0] == 1 && mode != ConvolutionMode.Causal && size[0] > 0 && stride[0] > 0);
        int overhang = (positions - 1) * stride[0] + size[0] - plan.output().steps();
        need(mode == ConvolutionMode.Same ? overhang >= 0 : overhang <= 0);
        return new SlidingWindow(size[0], stride[0], Math.max(0, overhang / 2), positions);
    }

    private void dropout(Layer layer) {
        if (layer.getIDropout() instanceof Dropout plain && plain.getClass() == Dropout.class) {
            need(plain.getPSchedule() == null && plain.getP() > 0);
            plan.dropout((float) plain.getP());
        } else {
            need(layer.getIDropout() == null);
        }
    }

    private void squash(@Nullable IActivation activation) {
        Squash squash = activation == null ? null : SQUASHES.get(activation);
        if (squash == null) {
            need(activation instanceof ActivationIdentity);
        } else {
            plan.squash(squash);
        }
    }

    private void need(boolean condition) {
        exact &= condition;
    }

    private static boolean isEmpty(@Nullable List<?> list) {
        return list == null || list.isEmpty();
    }
}
