package io.bactrian.routes.process;

import io.bactrian.ledger.SeenSourceFields;
import io.bactrian.transforms.expression.FieldUsage;
import io.bactrian.transforms.expression.Template;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SpellingSuggester;
import io.bactrian.transforms.steps.StepChain;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One rule for names that the source has never had: a slip stops the run, and any other says nothing of a value. */
final class UnknownSourceFieldCheck {
    private final TargetContext context;
    private final SeenSourceFields stored;
    private final Map<String, String> leftOut = new HashMap<>();

    /** The names that an edit has brought, and that the source has never had. */
    private final Set<String> edited = new HashSet<>();

    private @Nullable Map<String, Boolean> had;

    UnknownSourceFieldCheck(TargetContext context) {
        this.context = context;
        this.stored = context.store().sourceFields();
    }

    /**
     * Called after each page has been through the steps.
     *
     * @return whether a record of it lacked a field that is unknown
     * @throws ConfigException for a name that is probably misspelt
     */
    boolean review(FieldUsage usage) {
        refuseEmptiedLookups();
        List<FieldUsage.Gap> gaps = usage.takeGaps();
        Map<String, Boolean> news = new HashMap<>();
        usage.found().filter(name -> !hasHad(name)).forEach(name -> news.put(name, true));
        for (FieldUsage.Gap gap : gaps) {
            if (!known().containsKey(gap.name())) {
                news.computeIfAbsent(gap.name(), stored::isInHistory);
            }
        }
        if (!news.isEmpty()) {
            known().putAll(news);
            if (news.containsValue(false)
                    && stored.followsAnEdit(context.scenario().identity().stepsDigest())) {
                news.keySet().stream().filter(name -> !hasHad(name)).forEach(edited::add);
                // Not stored, so that the next run doubts them too.
                news.values().removeIf(found -> !found);
            }
            stored.save(news);
        }
        gaps.stream().filter(gap -> !hasHad(gap.name())).forEach(gap -> refuseSlip(gap, usage));
        gaps.stream()
                .filter(gap -> hasHad(gap.name()) && isLostByEditedRoute(gap, usage))
                .forEach(gap -> refuseSlip(gap, usage));
        return gaps.stream().anyMatch(gap -> isUnknown(gap.name()));
    }

    /** The route of a {@code to} step makes names, so an edit there can misspell one that used to come. */
    private boolean isLostByEditedRoute(FieldUsage.Gap gap, FieldUsage usage) {
        return usage.found().noneMatch(gap.name()::equals)
                && settings()
                        .anyMatch(step -> step.name().equals("to")
                                && !step.isMapping()
                                && !step.isList()
                                && step.source().startsWith("direct:"))
                && stored.followsAnEdit(context.scenario().identity().stepsDigest());
    }

    private void refuseEmptiedLookups() {
        context.lookups().emptyTables().forEach((name, location) -> {
            if (known().keySet().stream()
                    .anyMatch(field -> hasHad(field) && FieldUsage.plain(field).startsWith(name + "."))) {
                throw location.error("delivery.look-up-file-lost");
            }
        });
    }

    <T> T withUnknown(Function<FieldUsage, T> mapping) {
        FieldUsage usage = new FieldUsage(this::isUnknown);
        T result = mapping.apply(usage);
        leftOut.putAll(usage.leftOut());
        for (String name : edited) {
            if (!hasHad(name) && usage.isUsedAnyway(name)) {
                throw changing(Message.of("delivery.source-never-had", FieldUsage.plain(name)), name);
            }
        }
        return result;
    }

    void refuseToClear(Predicate<String> hasValues) {
        leftOut.forEach((column, name) -> {
            if (isUnknown(name) && hasValues.test(column)) {
                throw changing(Message.of("delivery.source-never-had", name), name);
            }
        });
    }

    /** An API may leave out an empty field, but each row of a query, a table or a file has every column. */
    void refuseLostColumns(FieldUsage usage) {
        usage.gaps().stream()
                .filter(gap -> hasHad(gap.name()) && usage.found().noneMatch(gap.name()::equals) && isColumn(gap))
                .findFirst()
                .ifPresent(gap -> {
                    throw changing(Message.of("delivery.column-gone", FieldUsage.plain(gap.name())), gap.name());
                });
    }

    private boolean isColumn(FieldUsage.Gap gap) {
        if (gap.name().equals(gap.word())) {
            return !context.scenario().isParts()
                    && context.scenario().input().origin().hasColumns();
        }
        return settings()
                .filter(setting -> setting.name().equals("lookup") && setting.isMapping())
                .filter(lookup -> Stream.of("file", "csv", "table")
                        .anyMatch(kind -> lookup.find(kind).isPresent()))
                .anyMatch(lookup ->
                        FieldUsage.plain(gap.name()).equals(lookup.require("as").text() + "." + gap.word()));
    }

    private ConfigException changing(Message why, String name) {
        String written = FieldUsage.plain(name);
        return locate(StringUtils.substringAfterLast("." + written, "."))
                .error("delivery.values-target-would-lost", why, written);
    }

    private boolean isUnknown(String name) {
        return context.scenario().input().sendsPartialRecords() || !hasHad(name);
    }

    private boolean hasHad(String name) {
        return known().getOrDefault(name, false);
    }

    private Map<String, Boolean> known() {
        if (had == null) {
            had = new HashMap<>(stored.all());
        }
        return had;
    }

    /** A name that the steps read too, such as goodsNo beside goodsId, is meant unless it is one letter away. */
    private void refuseSlip(FieldUsage.Gap gap, FieldUsage usage) {
        String parent = StringUtils.substringBeforeLast(gap.name(), gap.word());
        Set<String> read = usage.found().collect(Collectors.toSet());
        Stream<String> earlier = known().keySet().stream()
                .filter(name -> hasHad(name) && name.startsWith(parent))
                .map(name -> StringUtils.substringBefore(name.substring(parent.length()), "."));
        List<String> near = Stream.concat(gap.neighbours().stream(), earlier)
                .filter(name -> !name.equals(gap.word()) && SpellingSuggester.isSlipFor(gap.word(), name))
                .filter(name -> !read.contains(parent + name)
                        || (name.length() > 2 && SpellingSuggester.isOneSlipFor(gap.word(), name)))
                .toList();
        // A file shows all its columns, so there is no doubt.
        boolean isAbsent = context.scenario().input().origin().isEditedByHand()
                && gap.name().equals(gap.word())
                && isColumn(gap);
        SpellingSuggester.nearestHoweverFar(gap.word(), near.isEmpty() && isAbsent ? gap.neighbours() : near)
                .ifPresent(name -> {
                    String written = FieldUsage.plain(gap.name());
                    String code =
                            hasHad(gap.name()) ? "delivery.route-no-longer-gives" : "delivery.source-never-had-did";
                    throw locate(gap.word()).error(code, written, name, written);
                });
    }

    private FileLocation locate(String word) {
        Pattern use = Pattern.compile("\\$\\{.*(?<![\\p{L}\\d_])" + Pattern.quote(word) + "(?![\\p{L}\\d_])");
        return settings()
                .filter(value -> !value.isMapping()
                        && !value.isList()
                        && use.matcher(value.source()).find())
                .map(Settings::location)
                .findFirst()
                .orElse(context.scenario().input().location());
    }

    /** Those of the steps and of the target's request, at every depth. */
    private Stream<Settings> settings() {
        return Stream.concat(
                        context.output().allSteps().labels().stream().map(StepChain.Label::setting),
                        context.spec().templates().stream().map(Template::setting))
                .flatMap(UnknownSourceFieldCheck::within);
    }

    private static Stream<Settings> within(Settings setting) {
        Collection<Settings> inner = setting.isMapping() ? setting.entries().values() : List.of();
        return Stream.concat(
                Stream.of(setting),
                (setting.isList() ? setting.items() : inner).stream().flatMap(UnknownSourceFieldCheck::within));
    }
}
