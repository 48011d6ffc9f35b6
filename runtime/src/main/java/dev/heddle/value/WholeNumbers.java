package dev.heddle.value;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Whole numbers as spreadsheets and numpy write them: {@code 100}, {@code 100.0}, {@code 100,0} or {@code 1.0e+02}. */
public final class WholeNumbers {
    /** In place of a text that is no whole number from 0 up, or that is ambiguous. */
    public static final long NONE = -1;

    private static final int MAX_DIGITS = 18;
    private static final int MAX_LENGTH = 40;
    private static final int GROUP = 3;

    /** Thousands with a separator that cannot be a decimal mark. */
    private static final Pattern GROUPED =
            Pattern.compile("[1-9]\\d{0,2}(?:(?:[ '\\u00A0\\u202F]\\d{3}){1,5}|([.,])\\d{3}(?:\\1\\d{3}){1,4})");

    private WholeNumbers() {}

    public static long parse(String text) {
        return parse(text, 0, text.length());
    }

    /** Plain digits cost no allocation. {@code 1.000} could be one, or a thousand with a separator, so it is refused. */
    public static long parse(String text, int start, int end) {
        long value = 0;
        int at = start;
        while (at < end && at - start < MAX_DIGITS && isDigit(text.charAt(at))) {
            value = value * 10 + (text.charAt(at++) - '0');
        }
        if (at == start) {
            return at < end && text.charAt(at) == '+' ? parseDecimal(text.substring(start, end)) : NONE;
        }
        if (at == end) {
            return value;
        }
        if (isZeroFraction(text, at, end)) {
            return value > 0 && at - start <= GROUP && end - at - 1 == GROUP ? NONE : value;
        }
        return parseDecimal(text.substring(start, end));
    }

    private static boolean isZeroFraction(String text, int mark, int end) {
        int at = mark + 1;
        while (at < end && text.charAt(at) == '0') {
            at++;
        }
        return at == end && (text.charAt(mark) == '.' || text.charAt(mark) == ',');
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static long parseDecimal(String text) {
        if (text.length() > MAX_LENGTH) {
            return NONE;
        }
        if (text.indexOf('e') < 0 && GROUPED.matcher(text).matches()) {
            return Long.parseLong(text.replaceAll("\\D", ""));
        }
        try {
            BigDecimal number = new BigDecimal(text.replace(',', '.'));
            // The second test keeps a huge exponent from costing time.
            return number.signum() == 0
                    ? 0
                    : Math.abs((long) number.scale()) > MAX_LENGTH ? NONE : number.longValueExact();
        } catch (NumberFormatException | ArithmeticException e) {
            return NONE;
        }
    }
}
