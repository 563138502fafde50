package com.example.books;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.bactrian.ledger.RunCounts;
import io.bactrian.routes.RunReport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.camel.main.Main;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BooksTest {
    @Test
    void eachInvoiceIsBookedOnceAndACreditNoteIsParked(@TempDir Path project) throws Exception {
        Files.createDirectory(project.resolve("scenarios"));
        for (String file : List.of("bactrian.yaml", "scenarios/invoices.yaml", "invoices.jsonl")) {
            Files.copy(Path.of("project", file), project.resolve(file));
        }

        Books first = new Books(project, "direct:pull");
        RunReport report = runOnce(first);
        assertEquals("{0405=113.00, 0406=0.30}", first.totals().toString());
        assertEquals("0407", report.someParked().get(0).key());

        Books restarted = new Books(project, "direct:pull");
        RunCounts counts = runOnce(restarted).summary().counts();
        assertEquals(List.of(2L, 1L), List.of(counts.unchanged(), counts.dead()));
        assertEquals("{}", restarted.totals().toString());
    }

    private static RunReport runOnce(Books books) throws Exception {
        Main main = books.application();
        main.start();
        try {
            return main.getCamelTemplate().requestBody("direct:pull", null, RunReport.class);
        } finally {
            main.stop();
        }
    }
}
