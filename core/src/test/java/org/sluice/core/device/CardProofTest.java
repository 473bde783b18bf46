package org.sluice.core.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CardProofTest {
    private static final Device CARD = new Device(0);

    private final List<Device> probed = new ArrayList<>();
    private boolean dead;
    private final CardProof proof = new CardProof("XGBoost", card -> {
        probed.add(card);
        if (dead) {
            throw new IllegalStateException("ECC error");
        }
    });

    private Object failingFit() {
        throw new IllegalArgumentException("too deep");
    }

    @Test
    void aCardIsProbedOnceAndTheCpuNever() {
        List.of(CARD, Device.CPU, CARD).forEach(proof::require);

        assertThat(probed).containsExactly(CARD);
    }

    @Test
    void aFailureIsTheFitsOwnUnlessTheCardFailsAgain() {
        proof.require(CARD);
        assertThatThrownBy(() -> proof.watch(CARD, this::failingFit)).hasMessage("too deep");

        dead = true;

        assertThatThrownBy(() -> proof.watch(CARD, this::failingFit))
                .isInstanceOf(UnusableCardException.class)
                .hasMessageStartingWith("XGBoost cannot use cuda:0: ECC error.");
        assertThatThrownBy(() -> proof.require(CARD)).isInstanceOf(UnusableCardException.class);
        assertThatThrownBy(() -> proof.watch(Device.CPU, this::failingFit)).hasMessage("too deep");
    }
}
