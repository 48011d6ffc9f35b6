/**
 * Descriptions of properties and entries, from which checking, defaults and reference pages all follow. Internal: not
 * part of the offered API.
 */
@NullMarked
package dev.heddle.catalog;

import org.jspecify.annotations.NullMarked;
