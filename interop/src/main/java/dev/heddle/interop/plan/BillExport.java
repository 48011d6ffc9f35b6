package dev.heddle.interop.plan;

import dev.heddle.layout.RackLayout;
import dev.heddle.value.CsvRows;
import java.util.List;
import java.util.stream.Stream;

/** A layout's bill of materials, as CSV. */
public final class BillExport {
    private BillExport() {}

    public static String csv(RackLayout layout) {
        return CsvRows.of(Stream.concat(
                Stream.of(List.of("part", "quantity", "unit_price", "total_price")),
                layout.bill().lines().stream()
                        .map(line -> List.of(
                                CsvRows.name(line.part().name()),
                                Long.toString(line.quantity()),
                                CsvRows.number(line.unitPrice()),
                                CsvRows.number(line.totalPrice())))));
    }
}
