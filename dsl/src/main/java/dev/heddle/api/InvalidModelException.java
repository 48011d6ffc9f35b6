package dev.heddle.api;

import java.util.List;
import java.util.stream.Collectors;

/** A model has errors. The message lists all its findings. */
public final class InvalidModelException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    InvalidModelException(List<Finding> findings) {
        super(findings.stream().map(Finding::toString).collect(Collectors.joining("\n")));
    }
}
