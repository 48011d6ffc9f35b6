package dev.heddle.interop.opensm;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers from a text as OpenSM does: with C's {@code strtoul}, skipping one character of any kind after each. */
final class OpenSmNumbers {
    private static final Pattern NUMBER = Pattern.compile("[ \\t]*+([-+]?)(0[xX]\\p{XDigit}++|0[0-7]*+|[1-9]\\d*+)");
    private static final int MAX_DIGITS = 30;

    private final String text;
    private int position;

    OpenSmNumbers(String text) {
        this.text = text;
    }

    /** Whether the text is a number and nothing else. */
    static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches();
    }

    static long first(String text) {
        return new OpenSmNumbers(text).next();
    }

    boolean hasMore() {
        return position < text.length();
    }

    /** 0 where there is no number. */
    long next() {
        Matcher number = NUMBER.matcher(text).region(position, text.length());
        boolean found = number.lookingAt();
        position = Math.min(text.length(), (found ? number.end() : position) + 1);
        if (!found) {
            return 0;
        }
        String digits = number.group(2);
        boolean hexadecimal = digits.matches("0[xX].*");
        BigInteger size = digits.length() > MAX_DIGITS
                ? BigInteger.valueOf(Long.MAX_VALUE)
                : new BigInteger(
                        digits.substring(hexadecimal ? 2 : 0), hexadecimal ? 16 : digits.startsWith("0") ? 8 : 10);
        return size.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue()
                * (number.group(1).equals("-") ? -1 : 1);
    }
}
