package dev.heddle.interop.opensm.options;

import java.math.BigInteger;
import java.util.Optional;
import java.util.stream.Stream;

/** How OpenSM reads an option's value, and which values make it drop the line. See {@code opts_parse_*} in {@code osm_subnet.c}. */
public enum OptionType {
    FLAG(0),
    TEXT(0),
    UINT8(Byte.SIZE),
    UINT16(Short.SIZE),
    UINT32(Integer.SIZE),
    UINT64(Long.SIZE),
    /** Signed, and read up to the first character that does not belong. */
    HIGH_LIMIT(0),
    /** Hexadecimal, of 256 bits. */
    PORT_MASK(0),
    /** SHIFT:MULTIPLIER. */
    DELAY(0),
    DELAY_TABLE(0),
    /** A service level and its number. Each level has a line of its own. */
    UINT8_OF_LEVEL(Byte.SIZE),
    UINT16_OF_LEVEL(Short.SIZE);

    public static final String UNSET = "(null)";
    public static final int MASK_DIGITS = 64;

    private static final int LEVELS = 16;

    private final int bits;

    OptionType(int bits) {
        this.bits = bits;
    }

    public boolean isUnsigned() {
        return bits > 0;
    }

    public boolean isPerLevel() {
        return this == UINT8_OF_LEVEL || this == UINT16_OF_LEVEL;
    }

    /** Why OpenSM drops a line with this value. */
    public Optional<String> fault(String text) {
        if (isPerLevel() && payload(text).isEmpty()) {
            return Optional.of("this needs a service level and a value");
        }
        if (isPerLevel() && level(text) >= LEVELS) {
            return Optional.of("a service level must be from 0 to 15");
        }
        return switch (this) {
            case FLAG, TEXT, HIGH_LIMIT -> Optional.empty();
            case PORT_MASK -> unless(text.matches("(0[xX])?\\p{XDigit}+"), "this is no hexadecimal mask");
            case DELAY -> unless(text.contains(":"), "a delay is SHIFT:MULTIPLIER");
            case DELAY_TABLE ->
                unless(
                        text.equals(UNSET)
                                || Stream.of(text.split(",")).allMatch(entry -> entry.isEmpty() || entry.contains(":")),
                        "each entry must be SHIFT:MULTIPLIER");
            default -> numberFault(payload(text));
        };
    }

    private Optional<String> numberFault(String text) {
        if (!OpenSmNumbers.isNumber(text)) {
            return Optional.of(
                    text.isEmpty()
                            ? "the value is missing"
                            : text.matches("0\\d+") ? "a leading 0 makes a number octal" : "this is no number");
        }
        BigInteger number = OpenSmNumbers.leading(text).orElseThrow();
        // C wraps a negative number round to 64 bits.
        return unless(
                number.abs().bitLength() <= bits && (number.signum() >= 0 || this == UINT64),
                "this must be from 0 to " + BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE));
    }

    private static Optional<String> unless(boolean holds, String fault) {
        return holds ? Optional.empty() : Optional.of(fault);
    }

    /** What OpenSM holds after a line that it does not drop, spelt so that equal values are equal texts. */
    public String value(String text) {
        return switch (this) {
            case FLAG -> text.equals("TRUE") ? "TRUE" : "FALSE";
            case TEXT, DELAY, DELAY_TABLE -> text;
            case HIGH_LIMIT -> Integer.toString((int) OpenSmNumbers.first(text));
            case PORT_MASK -> {
                String digits = text.replaceFirst("^0[xX]", "");
                yield "0x"
                        + new BigInteger(digits.substring(0, Math.min(digits.length(), MASK_DIGITS)), 16).toString(16);
            }
            case UINT64 ->
                "0x"
                        + Long.toHexString(
                                OpenSmNumbers.leading(text).orElseThrow().longValue());
            default -> Long.toString(OpenSmNumbers.first(payload(text)));
        };
    }

    Optional<String> zero() {
        return this == TEXT ? Optional.empty() : Optional.of(value(isPerLevel() ? "0 0" : "0"));
    }

    /** OpenSM keeps the low byte of a line's level. */
    public static int level(String text) {
        return Byte.toUnsignedInt((byte) OpenSmNumbers.first(text));
    }

    /** The value without the level before it. */
    public String payload(String text) {
        return isPerLevel() ? text.replaceFirst("^[ \\t]*[^ \\t]*[ \\t]*", "") : text;
    }
}
