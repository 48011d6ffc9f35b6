package dev.heddle.interop.opensm.options;

import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers from a text as OpenSM does: with C's {@code strtoul}, skipping one character of any kind after each. */
public final class OpenSmNumbers {
    private static final Pattern NUMBER = Pattern.compile("\\s*+([-+]?)(0[xX]\\p{XDigit}++|0[0-7]*+|[1-9]\\d*+)");

    private final String text;
    private int position;

    public OpenSmNumbers(String text) {
        this.text = text;
    }

    /** Whether the text is a number and nothing else. */
    public static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches();
    }

    /** The number that the text begins with, however large. */
    public static Optional<BigInteger> leading(String text) {
        Matcher number = NUMBER.matcher(text);
        return number.lookingAt() ? Optional.of(value(number)) : Optional.empty();
    }

    public static long first(String text) {
        return new OpenSmNumbers(text).next();
    }

    /** Whether a leading 0 gives the number another value than a reader would. */
    public static boolean looksDecimalButIsOctal(String text) {
        return text.strip().matches("[-+]?0+[0-7]+") && Math.abs(first(text)) > 7;
    }

    public boolean hasMore() {
        return position < text.length();
    }

    /** 0 where there is no number, and the nearest {@code long} for one that is too large. */
    public long next() {
        Matcher number = NUMBER.matcher(text).region(position, text.length());
        boolean found = number.lookingAt();
        position = Math.min(text.length(), (found ? number.end() : position) + 1);
        return found
                ? value(number)
                        .min(BigInteger.valueOf(Long.MAX_VALUE))
                        .max(BigInteger.valueOf(-Long.MAX_VALUE))
                        .longValue()
                : 0;
    }

    private static BigInteger value(Matcher number) {
        String digits = number.group(2);
        boolean hexadecimal = digits.matches("0[xX].*");
        return new BigInteger(
                number.group(1) + digits.substring(hexadecimal ? 2 : 0),
                hexadecimal ? 16 : digits.startsWith("0") ? 8 : 10);
    }
}
