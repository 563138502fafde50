package io.bactrian.sandbox.yonsuite;

/** A kind of bill. The prefixes of the numbers are invented. */
enum BillKind {
    RETURN(YonSuiteSimulator.SALES_RETURN, "saleReturnDetails", "XSTH"),
    ORDER(YonSuiteSimulator.TRANSFER_ORDER, "transferApplys", "DBDD"),
    OUT(YonSuiteSimulator.TRANSFER_OUT, "details", "DBCK"),
    IN(YonSuiteSimulator.TRANSFER_IN, "details", "DBRK");

    final String folder;
    final String lines;
    final String numberPrefix;

    BillKind(String folder, String lines, String numberPrefix) {
        this.folder = folder;
        this.lines = lines;
        this.numberPrefix = numberPrefix;
    }
}
