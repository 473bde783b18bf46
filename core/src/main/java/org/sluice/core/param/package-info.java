/** Parameters, each declared once for help, options, YAML, search and validation. */
@NullMarked
package org.sluice.core.param;

import org.jspecify.annotations.NullMarked;
