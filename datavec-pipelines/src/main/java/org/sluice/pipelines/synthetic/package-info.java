/** Made-up flows in the layouts of real datasets. */
@NullMarked
package org.sluice.pipelines.synthetic;

import org.jspecify.annotations.NullMarked;
