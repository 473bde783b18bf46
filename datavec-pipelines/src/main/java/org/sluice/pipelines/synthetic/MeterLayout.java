package org.sluice.pipelines.synthetic;

import java.time.LocalDateTime;
import java.util.List;
import java.util.SplittableRandom;

/** CICFlowMeter 4's columns, less the flow's identifier, addresses and source port. */
public final class MeterLayout implements FlowLayout {
    private static final String HEADER = """
            Dst Port,Protocol,Timestamp,Flow Duration,Total Fwd Packet,Total Bwd packets,Total Length of Fwd Packet,\
            Total Length of Bwd Packet,Fwd Packet Length Max,Fwd Packet Length Min,Fwd Packet Length Mean,\
            Fwd Packet Length Std,Bwd Packet Length Max,Bwd Packet Length Min,Bwd Packet Length Mean,\
            Bwd Packet Length Std,Flow Bytes/s,Flow Packets/s,Flow IAT Mean,Flow IAT Std,Flow IAT Max,Flow IAT Min,\
            Fwd IAT Total,Fwd IAT Mean,Fwd IAT Std,Fwd IAT Max,Fwd IAT Min,Bwd IAT Total,Bwd IAT Mean,Bwd IAT Std,\
            Bwd IAT Max,Bwd IAT Min,Fwd PSH Flags,Bwd PSH Flags,Fwd URG Flags,Bwd URG Flags,Fwd Header Length,\
            Bwd Header Length,Fwd Packets/s,Bwd Packets/s,Packet Length Min,Packet Length Max,Packet Length Mean,\
            Packet Length Std,Packet Length Variance,FIN Flag Count,SYN Flag Count,RST Flag Count,PSH Flag Count,\
            ACK Flag Count,URG Flag Count,CWR Flag Count,ECE Flag Count,Down/Up Ratio,Average Packet Size,\
            Fwd Segment Size Avg,Bwd Segment Size Avg,Fwd Bytes/Bulk Avg,Fwd Packet/Bulk Avg,Fwd Bulk Rate Avg,\
            Bwd Bytes/Bulk Avg,Bwd Packet/Bulk Avg,Bwd Bulk Rate Avg,Subflow Fwd Packets,Subflow Fwd Bytes,\
            Subflow Bwd Packets,Subflow Bwd Bytes,FWD Init Win Bytes,Bwd Init Win Bytes,Fwd Act Data Pkts,\
            Fwd Seg Size Min,Active Mean,Active Std,Active Max,Active Min,Idle Mean,Idle Std,Idle Max,Idle Min,Label""";
    private static final int[] WINDOWS = {29_200, 8_192, 65_535, 256, 1_024};
    private static final long IDLE_MICROSECONDS = 5_000_000;

    public MeterLayout() {}

    @Override
    public List<String> header() {
        return List.of(HEADER.split(",", -1));
    }

    @Override
    public void append(StringBuilder text, long row, Flow flow) {
        Flow.Direction forward = flow.forward;
        Flow.Direction backward = flow.backward;
        SplittableRandom random = flow.random;
        double seconds = flow.microseconds / 1e6;
        long packets = forward.packets() + backward.packets();
        long bytes = forward.bytes() + backward.bytes();
        long tcp = flow.udp ? 0 : 1;
        long header = flow.udp ? 8 : 20 + 12L * random.nextInt(2);
        whole(text, flow.port, flow.udp ? 17 : 6);
        time(text, FlowLayout.timeOf(row));
        whole(text, flow.microseconds, forward.packets(), backward.packets(), forward.bytes(), backward.bytes());
        for (Flow.Direction direction : List.of(forward, backward)) {
            whole(text, direction.longest(), direction.shortest());
            real(text, direction.mean(), direction.deviation());
        }
        real(text, bytes / seconds, packets / seconds);
        gaps(text, flow.microseconds, packets, random);
        for (Flow.Direction direction : List.of(forward, backward)) {
            long span = direction.packets() < 2 ? 0 : (long) (flow.microseconds * (1 - 0.3 * random.nextDouble()));
            whole(text, span);
            gaps(text, span, direction.packets(), random);
        }
        whole(
                text,
                random.nextInt(10) == 0 ? tcp : 0,
                0,
                0,
                0,
                header * forward.packets(),
                header * backward.packets());
        real(text, seconds == 0 ? 0 : forward.packets() / seconds, seconds == 0 ? 0 : backward.packets() / seconds);
        long longest = Math.max(forward.longest(), backward.longest());
        double deviation =
                (forward.deviation() + backward.deviation() + Math.abs(forward.mean() - backward.mean())) / 2;
        whole(text, Math.min(forward.shortest(), backward.shortest()), longest);
        real(text, bytes / (packets + 1.0), deviation, deviation * deviation);
        whole(
                text,
                tcp * random.nextInt(3),
                tcp * Math.min(2, packets),
                random.nextInt(8) == 0 ? tcp : 0,
                tcp * packets / 3,
                tcp * (packets - 1));
        whole(text, 0, 0, 0, backward.packets() / forward.packets());
        real(text, (double) bytes / packets, forward.mean(), backward.mean());
        long subflows = 1 + flow.microseconds / (4 * IDLE_MICROSECONDS);
        whole(
                text,
                0,
                0,
                0,
                0,
                0,
                0,
                forward.packets() / subflows,
                forward.bytes() / subflows,
                backward.packets() / subflows,
                backward.bytes() / subflows);
        int window = WINDOWS[
                random.nextInt(3) == 0 ? random.nextInt(WINDOWS.length) : flow.traffic.weight() / 10 % WINDOWS.length];
        whole(
                text,
                tcp * window,
                backward.packets() == 0 ? 0 : tcp * (200 + random.nextInt(60)),
                forward.packets() * 2 / 3,
                header);
        long idle = flow.microseconds < IDLE_MICROSECONDS
                ? 0
                : (long) (flow.microseconds * (0.6 + 0.39 * random.nextDouble()));
        long active = idle == 0 ? 0 : flow.microseconds - idle;
        whole(text, active, 0, active, active, idle, 0, idle, idle);
        text.append(flow.traffic.meterLabel()).append('\n');
    }

    /** The mean, deviation, maximum and minimum of the times between packets. */
    private static void gaps(StringBuilder text, long span, long packets, SplittableRandom random) {
        double mean = packets < 2 ? 0 : (double) span / (packets - 1);
        double unevenness = packets < 3 ? 0 : random.nextDouble();
        real(text, mean, mean * unevenness * 1.5);
        whole(text, (long) (mean + (span - mean) * unevenness), (long)
                (mean * (1 - unevenness) * (packets < 3 ? 1 : 0.01)));
    }

    private static void time(StringBuilder text, LocalDateTime time) {
        FlowLayout.twoDigits(text, time.getDayOfMonth()).append('/');
        FlowLayout.twoDigits(text, time.getMonthValue())
                .append('/')
                .append(time.getYear())
                .append(' ');
        FlowLayout.twoDigits(text, (time.getHour() + 11) % 12 + 1).append(':');
        FlowLayout.twoDigits(text, time.getMinute()).append(':');
        FlowLayout.twoDigits(text, time.getSecond()).append(time.getHour() < 12 ? " AM," : " PM,");
    }

    private static void whole(StringBuilder text, long... values) {
        for (long value : values) {
            text.append(value).append(',');
        }
    }

    /** Ten significant digits at most, like the published files. */
    private static void real(StringBuilder text, double... values) {
        for (double value : values) {
            if (Double.isFinite(value)) {
                long unit = 1;
                while (value * unit < 1e9 && unit < 1_000_000_000) {
                    unit *= 10;
                }
                long digits = Math.round(value * unit);
                text.append(digits / unit);
                if (digits % unit != 0) {
                    int point = text.length();
                    text.append(unit + digits % unit).setCharAt(point, '.');
                    while (text.charAt(text.length() - 1) == '0') {
                        text.setLength(text.length() - 1);
                    }
                }
            } else {
                text.append(value);
            }
            text.append(',');
        }
    }
}
