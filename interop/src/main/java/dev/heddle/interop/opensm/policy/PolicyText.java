package dev.heddle.interop.opensm.policy;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.infiniband.policy.PolicySchema;
import dev.heddle.interop.common.LineErrors;
import dev.heddle.interop.opensm.options.OpenSmNumbers;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of the two files, without its comments, and the means to report on it. Offsets are those of the file. */
final class PolicyText {
    private static final int MAX_BYTES = 16 << 20;

    final SourceText source;
    private final Diagnostics diagnostics;
    private final LineErrors errors;
    private final String consequence;
    private final boolean importing;

    /** @param consequence what OpenSM does with a file that it cannot read */
    PolicyText(Path file, String consequence, boolean importing, Diagnostics diagnostics) throws IOException {
        this.consequence = consequence;
        this.importing = importing;
        this.diagnostics = diagnostics;
        source = new SourceText(file.toString(), TextFiles.readWithMark(file, MAX_BYTES));
        errors = new LineErrors(diagnostics);
    }

    /** The text with spaces in place of what a pattern finds, and of the characters that only a Windows editor adds. */
    String without(Pattern comments, Predicate<String> isComment) {
        String code = comments.matcher(source.text())
                .replaceAll(found -> isComment.test(found.group())
                        ? " ".repeat(found.group().length())
                        : Matcher.quoteReplacement(found.group()));
        if (code.startsWith("\uFEFF")) {
            badlySaved(source.place(0, 1), "this file begins with a byte-order mark", "save it without one");
        }
        if (code.contains("\r")) {
            badlySaved(
                    source.place(code.indexOf('\r'), 0),
                    "this file has Windows line endings",
                    "convert it with `dos2unix`");
        }
        return code.replace('\uFEFF', ' ').replace('\r', ' ');
    }

    /** What is meant is clear, so an import goes on. */
    void badlySaved(SourceLocation place, String message, String hint) {
        diagnostics.add(new Diagnostic(
                Rule.BAD_POLICY_FILE,
                importing ? Severity.WARNING : Severity.ERROR,
                place,
                message + ", so " + consequence,
                hint));
    }

    void refuse(SourceLocation place, String message, String hint) {
        errors.add(Rule.BAD_POLICY_FILE, place, message + ", so " + consequence, hint);
    }

    /** OpenSM loads the file, but not as it is meant. */
    void misread(SourceLocation place, String message, String hint) {
        diagnostics.add(new Diagnostic(
                Rule.MISREAD_OPTION, importing ? Severity.WARNING : Severity.ERROR, place, message, hint));
    }

    void warn(Rule rule, SourceLocation place, String message, String hint) {
        diagnostics.add(new Diagnostic(rule, Severity.WARNING, place, message, hint));
    }

    /** Something sound that a model cannot say. */
    void leaveOut(SourceLocation place, String what) {
        if (importing) {
            warn(Rule.IMPORT_CAVEAT, place, "a model has no " + what + ", so this is left out", "");
        }
    }

    /** Something without which the model would be wrong. */
    void lack(SourceLocation place, String message, String hint) {
        if (importing) {
            errors.add(Rule.UNSUPPORTED_SETTING, place, message, hint);
        } else {
            warn(Rule.UNCHECKED, place, message, hint);
        }
    }

    RejectedException tooMany(SourceLocation place, String what) {
        return diagnostics.reject(
                Rule.LIMIT_EXCEEDED,
                place,
                String.format(Locale.ROOT, "this file has over %,d %s", PolicySchema.MAX_BLOCKS, what),
                "");
    }

    void rejectIfRefused() {
        errors.rejectIfAny();
    }

    /** A number as C reads it, in at most 64 bits. */
    static OptionalLong number(String text) {
        return text.length() <= 24 && text.matches("\\d\\w*") && OpenSmNumbers.isNumber(text)
                ? OpenSmNumbers.leading(text).stream()
                        .filter(number -> number.bitLength() <= Long.SIZE)
                        .mapToLong(BigInteger::longValue)
                        .findFirst()
                : OptionalLong.empty();
    }
}
