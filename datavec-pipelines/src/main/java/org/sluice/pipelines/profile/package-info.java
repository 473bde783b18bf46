/** What is known about each public dataset, kept in small JSON files. */
@NullMarked
package org.sluice.pipelines.profile;

import org.jspecify.annotations.NullMarked;
