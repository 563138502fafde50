package io.bactrian.routes.reading;

import io.bactrian.connectors.Page;
import io.bactrian.routes.delivery.Arrival;
import java.util.List;

/** A page, with its rows ready to enter delivery. */
record Leaf(Page page, List<Arrival> arrivals) {
    static Leaf of(Page page) {
        return new Leaf(page, page.rows().stream().map(Arrival::fresh).toList());
    }
}
