package dev.heddle.dsl.diagnostic;

/** A range of a text. Lines and columns count from 1. */
public record SourceLocation(SourceText source, int offset, int length) {
    public int line() {
        return source.lineOf(offset);
    }

    public int column() {
        return offset - source.startOf(line()) + 1;
    }

    public String text() {
        return source.text().substring(offset, offset + length);
    }

    /** The line on which the range begins, without its ending. */
    public String lineText() {
        return source.text()
                .substring(source.startOf(line()), source.startOf(line() + 1))
                .stripTrailing();
    }

    /** A part of this range, by offsets within it. */
    public SourceLocation part(int start, int end) {
        return new SourceLocation(source, offset + start, end - start);
    }

    /** The empty range just behind this one. */
    public SourceLocation end() {
        return new SourceLocation(source, offset + length, 0);
    }

    @Override
    public String toString() {
        return source.name() + ":" + line() + ":" + column();
    }
}
