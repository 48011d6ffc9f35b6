/** Traffic whose packets wait for the arrival of others. */
@NullMarked
package dev.heddle.engine.host.loop;

import org.jspecify.annotations.NullMarked;
