package dev.heddle.dsl;

/** A request that does not fit its input, such as for a study that the model does not have. */
public final class UsageException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public UsageException(String message, String hint) {
        super(hint.isEmpty() ? message : message + "; " + hint);
    }
}
