package dev.heddle.rule;

/** Abandons the part of a configuration whose error has just been reported; {@link ProblemSite#attempt} catches it. */
public final class RejectedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public RejectedException() {
        super(null, null, false, false);
    }
}
