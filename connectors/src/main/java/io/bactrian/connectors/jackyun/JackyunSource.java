package io.bactrian.connectors.jackyun;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Page;
import io.bactrian.connectors.PageCursor;
import io.bactrian.connectors.ReadRequest;
import io.bactrian.connectors.Source;
import io.bactrian.connectors.http.RecordsPath;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.expression.Template;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import io.bactrian.transforms.settings.SpellingSuggester;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A scenario's {@code source} on a Jackyun connection. */
class JackyunSource implements Source {
    private static final SettingsSchema PAGING =
            SettingsSchema.of("size", "first").choice("by", "number").flags("stable");
    static final SettingsSchema SETTINGS =
            ConfigSchema.SOURCE.needs("method").and("params", "records").nested("paging", PAGING);

    private static final String PAGE_NUMBER = "page.number";
    private static final String PAGE_SIZE = "page.size";

    private final JackyunClient client;
    private final JackyunQueryMethod method;
    private final Optional<Template> parameters;
    private final Optional<Settings> params;

    static JackyunSource of(JackyunClient client, Settings settings) {
        return switch (SETTINGS.check(settings).require("method").text()) {
            case JackyunQueryMethod.ORDERS -> new JackyunOrderSource(client, settings);
            case JackyunQueryMethod.SKUS -> new JackyunSkuSource(client, settings);
            default -> new JackyunSource(client, settings);
        };
    }

    JackyunSource(JackyunClient client, Settings settings) {
        this.client = client;
        this.params = settings.find("params");

        this.parameters = params.filter(given -> !given.entries().isEmpty()).map(JackyunSource::parameters);
        JackyunQueryMethod named = method(settings);
        this.method = uses(PAGE_NUMBER) ? named.byNumber() : named;
        Optional<String> columns = named.way().columns();
        if (columns.isPresent() && parameter(columns.get()).isEmpty()) {
            throw settings.require("method").error("jackyun.needs-params-names-fields", columns.get());
        }
    }

    private static JackyunQueryMethod method(Settings settings) {
        Settings name = settings.require("method");
        JackyunQueryMethod method = JackyunQueryMethod.find(
                        name.text(), settings.find("records").map(RecordsPath::of))
                .orElseThrow(() -> name.error(
                        "jackyun.not-known-one-any",
                        name.text(),
                        SpellingSuggester.suggest(name.text(), JackyunQueryMethod.knownNames())));
        return settings.find("paging").map(paging -> paged(method, paging)).orElse(method);
    }

    private static JackyunQueryMethod paged(JackyunQueryMethod method, Settings paging) {

        int first = paging.integer("first", 0, 1, method.firstPage());
        if (first != method.firstPage() && JackyunQueryMethod.knownNames().contains(method.name())) {
            throw paging.require("first").error("jackyun.would-skip-page-counts", method.name());
        }
        int size = paging.integer("size", 1, JackyunQueryMethod.MAX_PAGE_SIZE, method.pageSize());
        return method.paged(first, size, paging.flag("stable", false));
    }

    private static Template parameters(Settings params) {
        for (String name : List.of(
                JackyunQueryMethod.PAGE_INDEX,
                JackyunQueryMethod.PAGE_SIZE,
                JackyunQueryMethod.SCROLL_ID,
                JackyunQueryMethod.LAST_ID)) {
            Optional<Settings> given = Values.spelling(params.entries(), name).flatMap(params::find);
            if (given.isPresent() && !given.get().source().contains("${")) {
                throw given.get().error("jackyun.sent-you-every-page");
            }
        }
        return Template.compile(params, AllowedNames.ofRequest(JackyunClient.ZONE, PAGE_NUMBER, PAGE_SIZE));
    }

    @Override
    public String address() {
        return client.address();
    }

    @Override
    public Optional<String> keyField() {
        return method.keyField();
    }

    @Override
    public Optional<Duration> longestWindow() {
        return Optional.of(Duration.ofDays(7)).filter(any -> method.way() == JackyunQueryMethod.Way.SCROLL);
    }

    @Override
    public Page read(ReadRequest selection, PageCursor cursor) {
        return page(parameters(selection, cursor), cursor);
    }

    /** As the scenario gives them. */
    final Map<String, @Nullable Object> parameters(ReadRequest selection, PageCursor cursor) {
        Map<String, @Nullable Object> variables = selection.variables(JackyunClient.ZONE);
        variables.put(PAGE_NUMBER, method.pageNumber(cursor));
        variables.put(PAGE_SIZE, method.pageSize());
        EvaluationScope scope = EvaluationScope.of(variables);
        Optional<Map<?, ?>> given = parameters.map(template -> (Map<?, ?>) template.evaluate(scope));
        return Row.of(given.orElse(Map.of())).fields();
    }

    final Page page(Map<String, @Nullable Object> given, PageCursor cursor) {
        return client.page(method, uses(PAGE_NUMBER) ? given : method.withPaging(given, cursor), cursor);
    }

    /** As it is written in the file. */
    final Optional<Settings> parameter(String name) {
        return params.flatMap(given -> given.find(name));
    }

    final JackyunClient client() {
        return client;
    }

    final String methodName() {
        return method.name();
    }

    @Override
    public final boolean uses(String variable) {
        return parameters.map(template -> template.usesVariable(variable)).orElse(false);
    }
}
