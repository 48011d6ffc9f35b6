package dev.heddle.interop.ibnetdiscover;

import dev.heddle.infiniband.link.LinkRate;
import dev.heddle.infiniband.link.LinkSpeed;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The two ways in which a dump states the rate of a link. */
final class DumpRates {
    static final LinkRate UNSTATED = new LinkRate(LinkSpeed.SDR, 4);

    private static final Pattern RATE = Pattern.compile("(?i)\\b(1|2|4|8|12)x ?([A-Z]DR(?:10)?)\\b");

    private DumpRates() {}

    /** The first in a text, written as in {@code 4xHDR}. */
    static Optional<LinkRate> in(String text) {
        return RATE.matcher(text)
                .results()
                .findFirst()
                .flatMap(rate -> Stream.of(LinkSpeed.values())
                        .filter(speed -> speed.name().equalsIgnoreCase(rate.group(2)))
                        .map(speed -> new LinkRate(speed, Integer.parseInt(rate.group(1))))
                        .findFirst());
    }

    /** ibsim's masks of widths, speeds and extended speeds, of which a link takes the best. */
    static Optional<LinkRate> ofOptions(String options) {
        return Optional.of(options)
                .filter(given -> !given.isEmpty())
                .map(given -> new LinkRate(
                        best(given, 'e', List.of(LinkSpeed.FDR, LinkSpeed.EDR, LinkSpeed.HDR, LinkSpeed.NDR))
                                .or(() -> best(given, 's', List.of(LinkSpeed.SDR, LinkSpeed.DDR, LinkSpeed.QDR)))
                                .orElse(UNSTATED.speed()),
                        best(given, 'w', List.of(1, 4, 8, 12, 2)).orElse(UNSTATED.width())));
    }

    private static <T extends Comparable<T>> Optional<T> best(String options, char key, List<T> byBit) {
        int mask = Pattern.compile(key + "=(\\d+)")
                .matcher(options)
                .results()
                .mapToInt(found -> Integer.parseInt(found.group(1)))
                .findFirst()
                .orElse(0);
        return IntStream.range(0, byBit.size())
                .filter(bit -> (mask >> bit & 1) == 1)
                .mapToObj(byBit::get)
                .max(Comparator.naturalOrder());
    }
}
