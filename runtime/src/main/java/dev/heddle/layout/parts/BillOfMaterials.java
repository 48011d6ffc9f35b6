package dev.heddle.layout.parts;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How many of each part a plan needs. Prices are exact to a millionth of a dollar, so its lines add up to its total. */
public final class BillOfMaterials {
    private static final int DECIMALS = 6;

    private final Map<Part, Long> quantities = new LinkedHashMap<>();

    public record Line(Part part, long quantity) {
        public BigDecimal unitPrice() {
            return BigDecimal.valueOf(part.price()).setScale(DECIMALS, RoundingMode.HALF_EVEN);
        }

        public BigDecimal totalPrice() {
            return unitPrice().multiply(BigDecimal.valueOf(quantity));
        }
    }

    public void add(Part part) {
        quantities.merge(part, 1L, Long::sum);
    }

    /** By kind, and then from the dearest line down. */
    public List<Line> lines() {
        return quantities.entrySet().stream()
                .map(line -> new Line(line.getKey(), line.getValue()))
                .sorted(Comparator.comparing((Line line) -> line.part().kind())
                        .thenComparing(Line::totalPrice, Comparator.reverseOrder()))
                .toList();
    }

    /** In dollars. */
    public double total(PartsSchema.Kind... kinds) {
        return lines().stream()
                .filter(line -> List.of(kinds).contains(line.part().kind()))
                .map(Line::totalPrice)
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .doubleValue();
    }
}
