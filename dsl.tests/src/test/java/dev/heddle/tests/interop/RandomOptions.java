package dev.heddle.tests.interop;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A random opensm.conf, whose lines are spelt well and badly and know what their writer meant. */
final class RandomOptions {
    private static final List<String> ENGINES = List.of(
            "ftree",
            "ftree",
            "ftree",
            "ftree",
            "ftree",
            "updn",
            "updn",
            "dnup",
            "sssp",
            "minhop",
            "nue",
            "dor",
            "dfsssp",
            "lash",
            "ftre",
            "ftree",
            "ftree",
            "updn",
            "no_fallback");
    private static final List<Long> NUMBERS =
            List.of(1L, 2L, 3L, 4L, 7L, 8L, 15L, 16L, 30L, 32L, 255L, 256L, 65_535L, 65_536L, 1L << 31, 1L << 32, -1L);
    private static final Pattern OF_ROUTING = Pattern.compile("lmc|qos|max_op_vls|nue_max_num_vls");

    /** Only these go to the OpenSM that runs, since the others may stop it from working or make it open files. */
    final List<Line> ofRouting = new ArrayList<>();

    final List<Line> others = new ArrayList<>();

    private final Random random;

    /** @param setting the key, and the service level if it has one */
    record Line(String setting, String meant, String text) {}

    /** @param defaults OpenSM's own template, which tells the keys and which of them are flags or numbers */
    RandomOptions(Random random, Map<String, String> defaults, List<String> guidFileKeys) {
        this.random = random;
        addEngines(guidFileKeys);
        addQos();
        List<String> keys = defaults.keySet().stream()
                .filter(key -> defaults.get(key).matches("TRUE|FALSE|-?\\d\\w{0,20}")
                        && !OF_ROUTING.matcher(key).matches())
                .toList();
        for (int i = 0; i < 12; i++) {
            String key = pick(keys);
            for (int repeats = 1 + random.nextInt(4) / 3; repeats > 0; repeats--) {
                others.add(defaults.get(key).matches("TRUE|FALSE") ? flag(key) : number(key, pick(NUMBERS)));
            }
        }
        others.add(line("part_enforce", pick(List.of("in", "out", "off", "none"))));
        others.add(line("cc_cct", pick(List.of("0:0,1:8", "0:0,1", "3:100"))));
        others.add(line("cc_sw_cong_setting_victim_mask", pick(List.of("0xff", "0x1234567890abcdef01", "0xZZ"))));
    }

    private void addEngines(List<String> guidFileKeys) {
        String engines = Stream.generate(() -> pick(ENGINES))
                .limit(1 + random.nextInt(5) / 2)
                .collect(Collectors.joining(pick(List.of(",", ", ", " "))));
        ofRouting.add(new Line("routing_engine", engines, "routing_engine " + engines));
        guidFileKeys.forEach(key -> ofRouting.add(new Line(key, key + ".txt", key + " " + key + ".txt")));
        while (random.nextInt(5) == 0) {
            ofRouting.add(number("lmc", pick(List.of(0L, 1L, 2L, 8L, 256L))));
        }
    }

    private void addQos() {
        ofRouting.add(random.nextInt(4) == 0 ? flag("qos") : new Line("qos", "TRUE", "qos TRUE"));
        while (random.nextBoolean()) {
            ofRouting.add(number("max_op_vls", pick(List.of(2L, 3L, 4L, 5L, 8L, 256L))));
        }
        String prefix = pick(List.of("qos_", "qos_ca_"));
        list(
                prefix + "vlarb_low",
                1 + random.nextInt(10),
                () -> item(16) + pick(List.of(":", ":", ":", ":", ":", ": ")) + item(270));
        list(prefix + "sl2vl", pick(List.of(16, 16, 16, 4, 17)), () -> item(17));
    }

    private void list(String key, int length, Supplier<String> entry) {
        StringBuilder text = new StringBuilder(entry.get());
        for (int i = 1; i < length; i++) {
            text.append(random.nextInt(20) > 0 ? "," : pick(List.of(", ", " ,", ",,", ";", " ")))
                    .append(entry.get());
        }
        String value = text + pick(List.of("", "", "", ","));
        ofRouting.add(new Line(key, value, key + " " + value));
    }

    private String item(int bound) {
        return (random.nextInt(40) == 0 ? "0" : "") + random.nextInt(random.nextInt(12) == 0 ? bound : bound / 8);
    }

    private Line flag(String key) {
        String word = pick(List.of("TRUE", "TRUE", "FALSE", "FALSE", "true", "false", "1", "0", "yes", "no"));
        return spelt(key, word.matches("(?i)true|1|yes") ? "TRUE" : "FALSE", word);
    }

    private Line number(String setting, long number) {
        String plain = Long.toString(number);
        List<String> forms = number < 0
                ? List.of(plain)
                : List.of(
                        plain,
                        plain,
                        plain,
                        plain,
                        "0x" + Long.toHexString(number),
                        "+" + plain,
                        plain + "s",
                        plain + " or so");
        return spelt(setting, plain, pick(forms));
    }

    private Line line(String key, String value) {
        return spelt(key, value, value);
    }

    private Line spelt(String setting, String meant, String value) {
        String[] parts = setting.split(" ", 2);
        String rest = parts.length == 2 ? parts[1] + " " + value : value;
        String form = random.nextBoolean()
                ? "%s %s"
                : pick(List.of(
                        "%s\t%s",
                        "  %s   %s  ",
                        "%s %s\r",
                        "%s \"%s\"",
                        "%s %s# why",
                        "%s=%s",
                        "%s:%s",
                        "%s\u00A0%s",
                        "%S %s",
                        "#".repeat(1022) + "%s %s"));
        return new Line(setting, meant, form.formatted(parts[0], rest));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    List<Line> all() {
        return Stream.concat(ofRouting.stream(), others.stream()).toList();
    }

    static String text(List<Line> lines) {
        return lines.stream().map(line -> line.text() + "\n").collect(Collectors.joining());
    }
}
