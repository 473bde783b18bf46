package org.sluice.pipelines.synthetic;

import java.util.SplittableRandom;
import org.sluice.core.Seeds;

/** One made-up flow: a few drawn quantities, from which a layout derives its columns. */
public final class Flow {
    private static final double DUPLICATE_SHARE = 0.08;
    private static final double LONGEST_MICROSECONDS = 120e6;

    /** The packets of one direction. */
    record Direction(long packets, long bytes, long shortest, long longest, double deviation) {
        double mean() {
            return packets == 0 ? 0 : (double) bytes / packets;
        }
    }

    final Traffic traffic;
    final int port;
    final boolean udp;
    final Direction forward;
    final Direction backward;
    final long microseconds;
    /** For whatever else a layout needs. A duplicate draws the same. */
    final SplittableRandom random;

    private Flow(long seed) {
        random = new SplittableRandom(seed);
        traffic = Traffic.draw(random);
        port = traffic.port() == 0 || random.nextInt(25) == 0 ? 1 + random.nextInt(60_000) : traffic.port();
        udp = port == 53;
        double packets = around(traffic.packets());
        forward = direction(Math.max(1, Math.round(packets)), around(traffic.forwardSize()));
        backward = direction(Math.round(packets * (0.5 + random.nextDouble())), around(traffic.backwardSize()));
        boolean instant = forward.packets() == 1 && random.nextInt(50) == 0;
        microseconds = instant ? 0 : (long) Math.min(LONGEST_MICROSECONDS, around(around(traffic.microseconds())));
    }

    /** The flow in a row depends on nothing but its number and the seed, so rows can be written side by side. */
    public static Flow at(long row, long seed) {
        SplittableRandom choice = new SplittableRandom(Seeds.derive(~seed, row));
        long original = row > 0 && choice.nextDouble() < DUPLICATE_SHARE ? choice.nextLong(row) : row;
        return new Flow(Seeds.derive(seed, original));
    }

    private Direction direction(long packets, double size) {
        if (packets <= 1) {
            long bytes = packets * Math.round(size);
            return new Direction(packets, bytes, bytes, bytes, 0);
        }
        long shortest = udp ? (long) size : 0;
        long longest = (long) Math.ceil(size * (udp ? 1 : 1 + 2 * random.nextDouble()));
        return new Direction(
                packets,
                Math.round(packets * size),
                shortest,
                longest,
                (longest - shortest) * (0.3 + 0.2 * random.nextDouble()));
    }

    private double around(double middle) {
        double bell = 2 * (random.nextDouble() + random.nextDouble() + random.nextDouble()) - 3;
        return middle * StrictMath.exp(traffic.spread() * bell);
    }
}
