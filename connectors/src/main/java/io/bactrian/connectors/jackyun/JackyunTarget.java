package io.bactrian.connectors.jackyun;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.connectors.CommonTargetSettings;
import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.LostReplyFailure;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.SingleSessionTarget;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.WritePlan;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.expression.Template;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scenario's {@code target} on a Jackyun connection: the import of SKUs, or any other method that writes. */
final class JackyunTarget implements SingleSessionTarget {
    static final SettingsSchema SETTINGS =
            ConfigSchema.TARGET.needs("method").and("params", "key", "batch").flags("idempotent");

    private static final String SKU_IMPORT = "erp.goods.skuimportbatch";
    private static final String SKU_KEY = "outSkuCode";
    private static final String RECORDS = "records";

    /** The catch-all, which does not say whether anything was done. */
    private static final Set<String> UNCLEAR = Set.of("0130020001", "");

    /** A barcode or a SKU's name is taken: certainly the record's fault. */
    private static final Set<String> RECORD_FAULTS = Set.of("0031310400", "0031310483");

    /** No code for throttling is documented. */
    private static final Pattern BUSY = Pattern.compile("(?i)繁忙|频繁|限流|稍[后候]|\\bbusy\\b|too many (requests|calls)");

    private final TargetSpec spec;
    private final JackyunClient client;
    private final String method;
    private final Optional<Template> parameters;
    private final List<String> keyFields;
    private final boolean batched;
    private int trials;

    JackyunTarget(JackyunClient client, Settings settings) {
        SETTINGS.check(settings);
        this.client = client;
        this.method = settings.require("method").text();
        String terms = settings.find("params").map(Settings::canonical).orElse("");
        this.parameters = settings.find("params")
                .map(given -> Template.compileRequest(
                        given, new AllowedNames(Set.of(RECORDS), AllowedNames.Fields.OPTIONAL, JackyunClient.ZONE)));
        boolean skus = method.equals(SKU_IMPORT);
        this.keyFields =
                skus && settings.find("key").isEmpty() ? List.of(SKU_KEY) : CommonTargetSettings.keyFields(settings);
        this.batched = parameters
                .map(given -> given.usesVariable(RECORDS))
                .orElse(skus || settings.find("batch").isPresent());
        boolean idempotent = skus || settings.flag("idempotent", false);
        int batchSize = settings.integer(
                "batch", 1, JackyunQueryMethod.MAX_PAGE_SIZE, batched ? JackyunQueryMethod.MAX_PAGE_SIZE : 1);
        if (batched ? parameters.stream().flatMap(Template::fields).findAny().isPresent() : batchSize > 1) {
            throw settings.require("params").error("jackyun.batch-must-use-records");
        }
        if (skus && !keyFields.equals(List.of(SKU_KEY))) {
            throw settings.require("key").error("jackyun.must-alone-jackyun-knows", SKU_KEY);
        }
        String address = client.address() + " " + method;
        this.spec = new TargetSpec(address, keyFields, batchSize, CommonTargetSettings.recovery(idempotent))
                .withRequest(terms, parameters.stream().toList());
    }

    @Override
    public TargetSpec spec() {
        return spec;
    }

    @Override
    public WritePlan plan(List<Row> rows, List<EarlierWrites> earlier) {
        return () -> send(rows);
    }

    private List<Outcome> send(List<Row> rows) {
        try {
            JsonNode reply = client.write(method, content(rows));
            if (JackyunClient.succeeded(reply)) {
                JsonNode data = reply.at("/result/data");
                return rows.stream().map(row -> outcome(row, data, rows.size())).toList();
            }
            String words = words(reply, "msg");
            if (UNCLEAR.contains(reply.path("subCode").asText(""))) {
                throw new LostReplyFailure(client.context().say("jackyun.failed", method, words), Optional.empty());
            }
            if (rows.size() == 1 && BUSY.matcher(words).find()) {
                throw new TransientFailure(client.context().say("jackyun.failed", method, words));
            }
            if (rows.size() > 1 && !RECORD_FAULTS.contains(reply.path("subCode").asText())) {
                return tryTwoThenEach(rows, words);
            }
            throw new RecordException(Message.text(words));
        } catch (RecordException e) {
            return rows.size() == 1 ? List.of(new Outcome.Rejected(e.reason(), false)) : sendEach(rows);
        } catch (LostReplyFailure e) {
            return Collections.nCopies(rows.size(), e.asOutcome());
        }
    }

    /** A refusal of a batch does not say which record it is about. */
    private List<Outcome> sendEach(List<Row> rows) {
        return Outcome.inTurn(rows.stream().map(List::of).toList(), this::send);
    }

    /**
     * If two records fail alone just as their batch did, the fault is Jackyun's. Each attempt takes another two, so that two bad
     * records cannot hold up the rest.
     */
    private List<Outcome> tryTwoThenEach(List<Row> rows, String refusal) {
        int shift = Math.floorMod(2 * trials++, rows.size());
        List<List<Row>> singles = new ArrayList<>(rows.stream().map(List::of).toList());
        Collections.rotate(singles, -shift);
        List<Outcome> two = Outcome.inTurn(singles.subList(0, 2), this::send);
        if (two.stream().allMatch(new Outcome.Rejected(Message.text(refusal), false)::equals)) {
            throw new TransientFailure(client.context().say("jackyun.failed", method, refusal));
        }
        Iterator<Outcome> known = two.iterator();
        List<Outcome> outcomes =
                Outcome.inTurn(singles, alone -> known.hasNext() ? List.of(known.next()) : send(alone));
        Collections.rotate(outcomes, shift);
        return outcomes;
    }

    private @Nullable Object content(List<Row> rows) {
        List<?> all = rows.stream().map(Row::fields).toList();
        if (parameters.isEmpty()) {
            return batched ? all : all.get(0);
        }
        EvaluationScope scope = EvaluationScope.of(Map.of(RECORDS, all)).with(rows.get(0));
        return parameters.get().evaluate(scope);
    }

    /** Rows can fail under code 200. Where the reply judges rows, each must be found in it. */
    private Outcome outcome(Row row, JsonNode data, int count) {
        List<JsonNode> verdicts = (data.isArray() ? data.valueStream() : Stream.of(data))
                .filter(verdict -> verdict.has("success"))
                .toList();
        List<JsonNode> own = verdicts.stream()
                .filter(verdict -> count == 1 || isAbout(verdict, row))
                .toList();
        boolean allWell =
                verdicts.stream().allMatch(verdict -> verdict.path("success").asBoolean());
        if (own.isEmpty() && (!allWell || method.equals(SKU_IMPORT))) {
            return new Outcome.Unknown(client.context().say("jackyun.did-not-say-what", method), Optional.empty());
        }
        for (JsonNode verdict : own) {
            if (!verdict.path("success").asBoolean()) {
                return new Outcome.Rejected(Message.text(words(verdict, "errorMessage")), false);
            }
        }
        Object result = own.isEmpty() && count > 1
                ? null
                : Json.MAPPER.convertValue(own.isEmpty() ? data : own.get(0), Object.class);
        return new Outcome.Accepted(Message.of("jackyun.accepted"), result);
    }

    private boolean isAbout(JsonNode verdict, Row row) {
        Predicate<String> same = field -> RecordKeys.text(row.valueOf(field).orElse(null))
                .equals(verdict.path(field).asText(""));
        return !keyFields.isEmpty() && keyFields.stream().allMatch(same);
    }

    private static String words(JsonNode refusal, String field) {
        return refusal.path(field).asText("refused") + " (subCode "
                + refusal.path("subCode").asText("none") + ")";
    }
}
