/** The lists that go to a supplier and to an installer. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.interop.plan;

import org.jspecify.annotations.NullMarked;
