/** How OpenSM reads an opensm.conf, and which options that puts in force. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.interop.opensm.options;

import org.jspecify.annotations.NullMarked;
