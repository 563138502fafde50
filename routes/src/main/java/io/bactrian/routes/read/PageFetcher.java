package io.bactrian.routes.read;

import io.bactrian.connectors.Page;
import io.bactrian.connectors.PageCursor;
import io.bactrian.connectors.ReadRequest;
import io.bactrian.connectors.Source;

/** Asks a source for one page. */
public interface PageFetcher {
    Page fetch(Source.Partition partition, ReadRequest selection, PageCursor cursor);
}
