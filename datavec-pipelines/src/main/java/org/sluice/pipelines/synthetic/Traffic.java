package org.sluice.pipelines.synthetic;

import java.util.List;
import java.util.SplittableRandom;

/**
 * One kind of made-up traffic. Each attack lies near a benign kind or another attack, so that no model is perfect.
 *
 * @param weight its flows in ten thousand
 * @param port 0 for any
 * @param packets the typical number of packets each way; like the sizes and the duration, the middle of a log-normal
 * @param spread that log-normal's standard deviation
 */
record Traffic(
        String meterLabel,
        String litnetLabel,
        int weight,
        int port,
        double packets,
        double forwardSize,
        double backwardSize,
        double microseconds,
        double spread) {
    private static final List<Traffic> ALL = List.of(
            new Traffic("BENIGN", "none", 2600, 443, 12, 130, 700, 2e6, 0.8),
            new Traffic("BENIGN", "none", 1900, 80, 6, 90, 500, 4e5, 0.8),
            new Traffic("BENIGN", "none", 1900, 53, 1.5, 42, 110, 2e4, 0.4),
            new Traffic("BENIGN", "none", 400, 0, 2, 20, 20, 900, 1.1),
            new Traffic("BENIGN", "none", 120, 22, 30, 70, 140, 2e7, 0.8),
            new Traffic("BENIGN", "none", 60, 21, 10, 18, 40, 4e6, 0.7),
            new Traffic("DDoS", "udp_f", 900, 80, 5, 9, 1300, 1.5e6, 0.4),
            new Traffic("DoS Hulk", "http_f", 800, 80, 7, 50, 1250, 3e7, 0.45),
            new Traffic("PortScan", "tcp_udp_win_p", 700, 0, 1, 2, 6, 45, 0.5),
            new Traffic("FTP-Patator", "tcp_syn_f", 240, 21, 11, 11, 14, 8e6, 0.3),
            new Traffic("SSH-Patator", "icmp_smf", 150, 22, 24, 95, 85, 1.2e7, 0.25),
            new Traffic("DoS slowloris", "tcp_land", 120, 80, 9, 170, 3, 7e7, 0.4),
            new Traffic("Bot", "tcp_w32_w", 60, 8080, 4, 55, 45, 8e4, 0.5),
            new Traffic("Web Attack - XSS", "smtp_b", 30, 80, 14, 330, 240, 5e6, 0.35),
            new Traffic("Infiltration", "udp_reaper_w", 12, 443, 45, 420, 60, 4e7, 0.6),
            new Traffic("Heartbleed", "udp_0", 8, 443, 260, 6, 1400, 1e8, 0.25));

    static Traffic draw(SplittableRandom random) {
        int left = random.nextInt(10_000);
        int kind = 0;
        while (left >= ALL.get(kind).weight()) {
            left -= ALL.get(kind++).weight();
        }
        return ALL.get(kind);
    }
}
