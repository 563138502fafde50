package io.bactrian.connectors;

import io.bactrian.transforms.data.Row;
import java.util.List;

/** A session that can delete or disable what was delivered. */
public interface Withdrawing {
    /** @param keys records that hold only their keys */
    WritePlan planWithdrawal(List<Row> keys, List<EarlierWrites> earlier);
}
