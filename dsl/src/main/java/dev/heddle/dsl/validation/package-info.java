/** Every static check of a model, the same for editor, CI and run. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.dsl.validation;

import org.jspecify.annotations.NullMarked;
