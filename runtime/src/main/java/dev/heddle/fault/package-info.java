/** Schedules of failures and repairs, the notices that tell of them, and the tables that follow. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.fault;

import org.jspecify.annotations.NullMarked;
