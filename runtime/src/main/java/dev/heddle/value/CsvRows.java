package dev.heddle.value;

import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes CSV in which no text of a user's is taken for a formula by a spreadsheet. */
public final class CsvRows {
    private static final Pattern FORMULA = Pattern.compile("(?s)(?!-[\\d.]+$)[\\s\"]*[=+\\-@].*");

    /** What spreadsheets turn into a number, a date, a time or a truth value. */
    private static final Pattern CONVERTED = Pattern.compile(
            "(?i)\\s*([\\d\\s.,:/%$()e+-]*\\d[\\d\\s.,:/%$()+-]*([ap]m)?|true|false"
                    + "|[\\d\\s.,/-]*(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)[\\d\\s.,/-]*)\\s*");

    private final SequenceWriter rows;

    public CsvRows(Writer out) throws IOException {
        rows = new CsvMapper()
                .enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING)
                .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                .writer()
                .writeValues(out);
    }

    /** A whole file. Each cell must have come through one of the methods below. */
    public static String of(Stream<List<String>> cells) {
        StringWriter text = new StringWriter();
        try {
            CsvRows csv = new CsvRows(text);
            for (List<String> row : cells.toList()) {
                csv.write(row);
            }
            csv.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    public void write(List<String> cells) throws IOException {
        rows.write(cells);
    }

    public void flush() throws IOException {
        rows.flush();
    }

    /** A cell that may well be a number. */
    public static String text(String cell) {
        return FORMULA.matcher(cell).matches() ? "'" + cell : cell;
    }

    /** A cell that is text even if it looks like something else, as the rack {@code MAR1} does. */
    public static String name(String cell) {
        return CONVERTED.matcher(cell).matches() ? "'" + cell : text(cell);
    }

    /** Empty unless it is finite. */
    public static String number(double value) {
        return Double.isFinite(value) ? number(BigDecimal.valueOf(value)) : "";
    }

    public static String number(BigDecimal value) {
        return value.stripTrailingZeros().toPlainString();
    }
}
