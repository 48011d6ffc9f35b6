package dev.heddle.value;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTest {
    private static Quantity of(String text) {
        String[] parts = (text + " ").split(" ", 2);
        return new Quantity(new BigDecimal(parts[0]), Unit.of(parts[1].strip()).orElseThrow());
    }

    @ParameterizedTest
    @CsvSource({
        "0.1, +, 0.2, 0.3",
        "1 us, +, 500 ns, 1.5 us",
        "1 KiB, /, 1 KB, 1.024",
        "1 GBps, /, 1 Gbps, 8",
        "8 flits, *, 50 %, 4 flits",
        "100 Gbps, *, 1 us, 12500 B",
        "4 KB, /, 32 Gbps, 1000 ns",
        "3 cycles, -, 2 cycles, 1 cycle"
    })
    void arithmeticIsExactAndConvertsUnits(String left, String operator, String right, String expected) {
        assertEquals(expected, of(left).apply(operator, of(right)).toString());
    }

    @ParameterizedTest
    @CsvSource({"1 cycle, +, 1 ns", "1 flit, *, 1 flit", "1, /, 1 cycle", "1, /, 0", "1e20, *, 1e20"})
    void senselessArithmeticIsRefused(String left, String operator, String right) {
        assertThrows(ArithmeticException.class, () -> of(left).apply(operator, of(right)));
    }

    @Test
    void everyKindOfValueSurvivesJson() throws JsonProcessingException {
        Value value = Value.Block.of(
                new Value.Field(
                        "text",
                        Value.Sequence.of(
                                new Value.Text("8 flits"),
                                of("8 flits"),
                                of("-1e-9 us"),
                                of("5 %"),
                                of("1e3"),
                                of("0.000000001"),
                                Value.Term.of("true"),
                                new Value.Flag(true))),
                new Value.Field(
                        "call",
                        new Value.Term(
                                "f",
                                List.of(new Value.Pair(of("1"), new Value.Selection("n", List.of(1, 2, 7)))),
                                List.of(new Value.Field("file", new Value.Attachment("a\"b", "x\r\ny"))))));
        assertEquals(value, ValueJson.fromJson(Json.read(Json.write(ValueJson.toJson(value)))));
    }
}
