/**
 * The values that models and configurations are made of, with their units and their JSON form. Internal: not part of
 * the offered API.
 */
@NullMarked
package dev.heddle.value;

import org.jspecify.annotations.NullMarked;
