package org.sluice.pipelines.synthetic;

import java.time.LocalDateTime;
import java.util.List;
import java.util.SplittableRandom;
import org.sluice.pipelines.profile.Profiles;

/** LITNET-2020's columns: nfdump's fields, the dataset's own rule columns and two labels, all in quotes. */
public final class LitnetLayout implements FlowLayout {
    private static final String NEXT = "\",\"";
    private static final String ROUTER = String.join(NEXT, "0", "0", "0", "0", "0.0.0.0", "0.0.0.0", "0", "0", "")
            + ("00:00:00:00:00:00" + NEXT).repeat(4)
            + ("0-0-0" + NEXT).repeat(10)
            + ("    0.000" + NEXT).repeat(3)
            + String.join(NEXT, "0.0.0.0", "0/0", "1", "1970-01-01 03:00:00.000", "");
    private static final String BENIGN_RULES = ("normal" + NEXT).repeat(19);
    private static final String ATTACK_RULES = ("blank" + NEXT).repeat(19);
    private static final String FLAGS = "UAPRSF";

    public LitnetLayout() {}

    @Override
    public List<String> header() {
        return Profiles.builtIn("litnet-2020").columns();
    }

    @Override
    public void append(StringBuilder text, long row, Flow flow) {
        SplittableRandom random = flow.random;
        long milliseconds = flow.microseconds / 1_000;
        LocalDateTime start = FlowLayout.timeOf(row);
        text.append('"').append(row + 1).append(NEXT);
        time(text, start);
        time(text, start.plusSeconds(milliseconds / 1_000));
        text.append(milliseconds / 1_000);
        int point = text.length();
        text.append(1_000 + milliseconds % 1_000).append(NEXT).setCharAt(point, '.');
        text.append("198.51.100.").append(random.nextInt(256)).append(NEXT);
        text.append("203.0.113.").append(random.nextInt(256)).append(NEXT);
        text.append(1_024 + random.nextInt(64_000))
                .append(NEXT)
                .append(flow.port)
                .append(NEXT);
        text.append(flow.udp ? "UDP" : "TCP").append(NEXT);
        int flags = flow.udp ? 0 : flow.forward.packets() == 1 ? 2 : 16 | random.nextInt(16);
        for (int place = 0; place < FLAGS.length(); place++) {
            text.append((flags >> (5 - place) & 1) == 1 ? FLAGS.charAt(place) : '.')
                    .append(NEXT);
        }
        long[] counters = {
            0,
            8L * random.nextInt(8),
            flow.forward.packets(),
            flow.forward.bytes() + 40 * flow.forward.packets(),
            flow.backward.packets(),
            flow.backward.bytes(),
            500 + random.nextInt(300),
            500 + random.nextInt(300),
            64_496 + random.nextInt(16),
            64_496 + random.nextInt(16)
        };
        for (long counter : counters) {
            text.append(counter).append(NEXT);
        }
        boolean benign = flow.traffic.litnetLabel().equals("none");
        text.append(ROUTER).append(benign ? BENIGN_RULES : ATTACK_RULES);
        text.append(flow.traffic.litnetLabel()).append(NEXT).append(benign ? "0\"\n" : "1\"\n");
    }

    private static void time(StringBuilder text, LocalDateTime time) {
        text.append(time.getYear()).append(NEXT);
        for (int part : new int[] {
            time.getMonthValue(), time.getDayOfMonth(), time.getHour(), time.getMinute(), time.getSecond()
        }) {
            FlowLayout.twoDigits(text, part).append(NEXT);
        }
    }
}
