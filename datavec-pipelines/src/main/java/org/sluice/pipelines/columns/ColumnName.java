package org.sluice.pipelines.columns;

import java.util.List;
import java.util.regex.Pattern;
import org.sluice.pipelines.profile.Spelling;

/** A column's name as the rules see it: its {@link Spelling#column key} and its words. */
record ColumnName(String key, List<String> words) {
    /** Long enough to be found inside {@code sbytes} or {@code totpkts}. */
    private static final Pattern MEASURED_STEM = Pattern.compile(
            "byte|byts|pkt|packet|duration|length|size|count(?!er|ry)|load|loss|jitter|latency|delay|ttl|rtt|entropy");

    private static final Pattern MEASURED_WORD = Pattern.compile(
            "[sd]?(dur|len|rate|ratio|mean|win|jit|port)|td|[io]byt|avg|average|std|stddev|var|variance|min|max|sum|tot|total"
                    + "|num|cnt|ct|per|same|diff|delta|gap|interval|iat|idle|active|age|live|response|window|[bp]ps|speed|score"
                    + "|flows|flags|syn|ack|fin|rst|psh|urg|tos|state|status|service|method|version|proto|protocol|app|application"
                    + "|tcp|udp|icmp|arp|dns|https?|ssh|ssl|tls|ftp|mqtt|logged|logins?|failed");

    static ColumnName of(String name) {
        return new ColumnName(Spelling.column(name), Spelling.words(name));
    }

    boolean is(Pattern whole) {
        return whole.matcher(key).matches();
    }

    boolean has(Pattern word) {
        return words.stream().anyMatch(word.asMatchPredicate());
    }

    boolean endsIn(Pattern word) {
        return !words.isEmpty() && word.matcher(words.getLast()).matches();
    }

    /** Whether it names something measured in traffic, which neither its order nor its link to the classes counts against. */
    boolean isMeasurement() {
        return MEASURED_STEM.matcher(key).find() || has(MEASURED_WORD);
    }

    /** The same for what is left without some words, given as {@code packet|pkt}. */
    boolean isMeasurementWithout(String ignored) {
        return of(String.join(" ", words).replaceAll("\\b(" + ignored + ")\\b", ""))
                .isMeasurement();
    }
}
