package io.bactrian.routes.reading;

import io.bactrian.connectors.Cursor;
import io.bactrian.connectors.Page;
import io.bactrian.connectors.Selection;
import io.bactrian.connectors.Source;

/** Asks a source for one page. */
public interface PageFetcher {
    Page fetch(Source.Partition partition, Selection selection, Cursor cursor);
}
