package dev.heddle.dsl.ide;

/** What a token is, for colours and icons. */
public enum TokenRole {
    KEYWORD,
    PROPERTY,
    /** A word of the catalog. */
    ENTRY,
    METRIC,
    /** A param or a loop's variable. */
    PARAM,
    /** Anything else that a model declares. */
    DECLARATION,
    UNIT,
    NUMBER,
    STRING,
    COMMENT
}
