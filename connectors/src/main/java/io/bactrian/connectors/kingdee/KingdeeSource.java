package io.bactrian.connectors.kingdee;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Page;
import io.bactrian.connectors.PageCursor;
import io.bactrian.connectors.ReadRequest;
import io.bactrian.connectors.Source;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.expression.InterpolatedText;
import io.bactrian.transforms.expression.QueryPlaceholders;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a form in order of its primary key, each page from the last key on, so that no change shifts a row past it. */
final class KingdeeSource implements Source {
    static final SettingsSchema SETTINGS =
            ConfigSchema.SOURCE.needs("form", "fields").and("filter");

    private final KingdeeClient client;
    private final KingdeeForm form;
    private final List<String> fields;
    private final Optional<InterpolatedText> filter;
    private final List<String> literals;
    private final Optional<Settings> recordKey;

    KingdeeSource(KingdeeClient client, Settings settings) {
        SETTINGS.check(settings);
        this.client = client;
        this.form = new KingdeeForm(client, KingdeeOptions.form(settings), List.of());
        this.fields = KingdeeOptions.fields(settings.require("fields"));
        AllowedNames allowedNames = AllowedNames.ofRequest(client.context().zone());
        this.filter = settings.find("filter").map(given -> new InterpolatedText(given, allowedNames));
        this.literals = filter.map(text -> QueryPlaceholders.around(text, settings.require("filter")))
                .orElse(List.of());
        this.recordKey = settings.find("key").filter(key -> !key.canonical().contains("${"));
        for (String name : fields) {
            if (fields.stream().anyMatch(other -> other.startsWith(name + "."))) {
                throw settings.require("fields").error("kingdee.both-alone-dot-after", name);
            }
        }
    }

    @Override
    public String address() {
        return form.address();
    }

    @Override
    public boolean uses(String variable) {
        return filter.filter(text -> text.usesVariable(variable)).isPresent();
    }

    @Override
    public Page read(ReadRequest selection, PageCursor cursor) {
        String key = form.primaryKey();
        BillQuery query = form.query(KingdeeForm.including(fields, key));
        List<Row> rows = query.page(
                where(selection, cursor.token().map(last -> key + " > " + BillQuery.literal(last.toString()))), key, 0);
        boolean full = rows.size() == BillQuery.LIMIT;
        Optional<Object> readUpTo = Optional.empty();
        if (full) {
            // A record has a row for each line, and the page may end among those of the last.
            String last = form.idOf(rows.get(rows.size() - 1));
            List<Row> whole =
                    rows.stream().filter(row -> !form.idOf(row).equals(last)).toList();
            rows = whole.isEmpty()
                    ? query.all(where(selection, Optional.of(key + " = " + BillQuery.literal(last))), key)
                    : whole;
            readUpTo = Optional.of(whole.isEmpty() ? last : form.idOf(whole.get(whole.size() - 1)));
        }
        refuseSharedKeys(rows);
        return new Page(
                rows.stream().map(this::nested).toList(),
                full ? Optional.of(cursor.after(rows.size(), readUpTo)) : Optional.empty(),
                Page.Stability.SNAPSHOT,
                full ? Page.Fullness.FULL : Page.Fullness.SHORT,
                OptionalLong.empty(),
                client.sessions().clock(),
                Set.of());
    }

    /** Lines that had one key between them would all stand for the last. */
    private void refuseSharedKeys(List<Row> rows) {
        recordKey.ifPresent(key -> {
            Set<List<?>> seen = new HashSet<>();
            for (Row row : rows) {
                List<String> names = key.items().stream().map(Settings::text).toList();
                if (!seen.add(List.of(form.idOf(row), BillQuery.texts(row, names)))) {
                    throw key.error("kingdee.same-several-lines-one");
                }
            }
        });
    }

    private String where(ReadRequest selection, Optional<String> paging) {
        EvaluationScope scope =
                EvaluationScope.of(selection.variables(client.context().zone()));
        Optional<String> own = filter.map(text -> {
            List<String> values = text.values(scope).stream()
                    .map(Values::text)
                    .map(BillQuery::literal)
                    .toList();
            return "(" + InterpolatedText.weave(literals, values) + ")";
        });
        return Stream.concat(own.stream(), paging.stream()).collect(Collectors.joining(" and "));
    }

    private Row nested(Row flat) {
        Row row = Row.of(Map.of());
        fields.forEach(name -> row.put(name, flat.fields().get(name)));
        return row;
    }
}
