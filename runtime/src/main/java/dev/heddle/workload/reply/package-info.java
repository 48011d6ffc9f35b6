/** Traffic that answers another. */
@NullMarked
package dev.heddle.workload.reply;

import org.jspecify.annotations.NullMarked;
