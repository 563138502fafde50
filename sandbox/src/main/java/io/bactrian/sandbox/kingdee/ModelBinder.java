package io.bactrian.sandbox.kingdee;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Fills a row from a Model, field by field in the order sent, as a clerk would. Of its messages, only 实体不存在此属性 is the vendor's. */
final class ModelBinder {
    private final Form form;
    private final FieldValueConverter reader;
    private final List<String> onlyKeys;
    private final boolean deleteOtherLines;
    private final boolean organisationsFirst;

    ModelBinder(Database database, Form form, CaseInsensitiveJsonObject options) {
        this.form = form;
        reader = new FieldValueConverter(database, options);
        onlyKeys = options.texts("NeedUpDateFields");
        deleteOtherLines = options.flag("IsDeleteEntry", true);
        organisationsFirst = options.flag("IsAutoAdjustField", false);
    }

    Row bind(Row start, CaseInsensitiveJsonObject model) {
        Row row = start;
        List<Field> chosen = new ArrayList<>();
        boolean linesChosen = false;
        for (String key : keysSent(model)) {
            if (form.entry().isCalled(key)) {
                row = withLines(row, model.objects(key));
                linesChosen = true;
            } else if (form.subHead().isCalled(key)) {
                CaseInsensitiveJsonObject subHead = model.object(key);
                row = set(row, fields(form.subHead(), keysSent(subHead)), subHead, chosen);
                if (linesChosen && form.subHead().field(Field.RATE).isPresent()) {
                    // Choosing the currency or the rate prices the lines again, from a price list that is empty.
                    row = row.withLines(
                            row.lines().stream().map(ModelBinder::unpriced).toList());
                }
            } else if (isOrganisation(key)) {
                String before = row.organisation();
                Row moved = set(row, fields(form.head(), List.of(key)), model, chosen);
                // References belong to an organisation, so choosing one clears those chosen before it.
                row = without(moved, chosen.stream().filter(Field::dependsOnOrganisation));
                if (linesChosen || !moved.organisation().equals(before)) {
                    row = withoutLinks(row);
                }
            } else {
                row = set(row, fields(form.head(), List.of(key)), model, chosen);
            }
        }
        return row;
    }

    private Row set(Row start, List<Field> fields, CaseInsensitiveJsonObject model, List<Field> chosen) {
        Row row = start;
        for (Field field : fields) {
            for (Map.Entry<String, String> value :
                    reader.read(field, model, row.organisation()).entrySet()) {
                row = row.with(value.getKey(), value.getValue());
            }
            chosen.add(field);
        }
        return row;
    }

    private Row withLines(Row bill, List<CaseInsensitiveJsonObject> models) {
        if (models.isEmpty()) {
            return bill;
        }
        List<Row> lines = new ArrayList<>(deleteOtherLines ? List.of() : bill.lines());
        Map<Long, Integer> positions = new HashMap<>();
        bill.lines().forEach(line -> positions.put(line.id(), positions.size()));
        for (CaseInsensitiveJsonObject model : models) {
            long id = model.count(form.entry().primaryKey());
            Integer position = positions.remove(id);
            // Assumed: an id that is not this bill's, or is sent twice, fails the bill.
            if (position == null && id != 0) {
                throw new Refusal(MessageCode.NOT_FOUND, "内码为" + id + "的分录不存在");
            }
            Map<String, String> values = position == null
                    ? form.entry().initialValues()
                    : new HashMap<>(bill.lines().get(position).values());
            String organisation = bill.organisation();
            fields(form.entry(), keysSent(model))
                    .forEach(field -> values.putAll(reader.read(field, model, organisation)));
            Row sent = Row.line(id, values);
            Row line = Boolean.parseBoolean(values.get(Field.FREE)) ? unpriced(sent) : sent;
            if (position == null || deleteOtherLines) {
                lines.add(line);
            } else {
                lines.set(position, line);
            }
        }
        return bill.withLines(lines);
    }

    private static Row unpriced(Row line) {
        Map<String, String> values = new HashMap<>(line.values());
        List.of(Field.PRICE, Field.AMOUNT).forEach(key -> values.replace(key, "0"));
        return Row.line(line.id(), values);
    }

    /** Invented: that the list binds new records and lines too, and must name a sub-head as it must an entry. Both are the worse case for a client. */
    private List<String> keysSent(CaseInsensitiveJsonObject model) {
        Stream<String> keys = model.node().properties().stream()
                .map(Map.Entry::getKey)
                .filter(key -> onlyKeys.isEmpty() || onlyKeys.stream().anyMatch(key::equalsIgnoreCase));
        return (organisationsFirst ? keys.sorted(Comparator.comparing(key -> !isOrganisation(key))) : keys).toList();
    }

    /** An unknown key is ignored, but one of another level fails. The MsgCode is invented. */
    private List<Field> fields(FormSection level, List<String> keys) {
        List<Field> fields = new ArrayList<>();
        for (String key : keys) {
            Optional<Field> field = level.field(key);
            if (field.isEmpty()
                    && form.field(key).or(() -> form.entry().field(key)).isPresent()) {
                throw new Refusal(MessageCode.NO_SUCH_FIELD, key, level.key() + "实体不存在此属性：" + key);
            }
            field.filter(found -> found.input() != Field.Input.SYSTEM).ifPresent(fields::add);
        }
        return fields;
    }

    private boolean isOrganisation(String key) {
        return form.head().field(key).filter(Field::isOrganisation).isPresent();
    }

    private Row withoutLinks(Row bill) {
        return without(bill, links(form.head()))
                .withLines(bill.lines().stream()
                        .map(line -> without(line, links(form.entry())))
                        .toList());
    }

    private static Stream<Field> links(FormSection level) {
        return level.fields().stream().filter(field -> field.type() instanceof FieldType.Link);
    }

    private static Row without(Row row, Stream<Field> fields) {
        Map<String, String> values = new LinkedHashMap<>(row.values());
        fields.forEach(field -> values.put(field.key(), ""));
        return new Row(row.id(), values, row.lines());
    }
}
