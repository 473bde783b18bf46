package org.sluice.core.device;

import org.apache.commons.lang3.exception.ExceptionUtils;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

/** CUDA's own calls, by reflection, since only the CUDA build has them. */
final class CudaRuntime {
    private CudaRuntime() {}

    /**
     * Throws unless every visible card opens. ND4J starts on them all, and once that has failed it cannot start on the CPU
     * either.
     */
    static void openEveryCard() {
        int[] cards = new int[1];
        call("cudaGetDeviceCount", int[].class, cards);
        for (int card = 0; card < cards[0]; card++) {
            call("cudaSetDevice", int.class, card);
            // CUDA 11 makes its context on the first call that needs one.
            call("cudaFree", Pointer.class, new Pointer());
        }
    }

    private static void call(String function, Class<?> type, Object argument) {
        try {
            Class<?> cudart = Class.forName("org.bytedeco.cuda.global.cudart");
            Object status = cudart.getMethod(function, type).invoke(null, argument);
            if (!status.equals(0)) {
                Object text = cudart.getMethod("cudaGetErrorString", int.class).invoke(null, status);
                throw new IllegalStateException(((BytePointer) text).getString());
            }
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("this build has no CUDA back end", e);
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new IllegalStateException(ExceptionUtils.getRootCauseMessage(e), e);
        }
    }
}
