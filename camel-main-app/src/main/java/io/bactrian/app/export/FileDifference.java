package io.bactrian.app.export;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import io.bactrian.routes.config.ScenarioCopy;
import java.util.List;
import java.util.stream.Stream;

/** How two copies of a scenario differ, as git shows it. */
public final class FileDifference {
    private static final int LINES_AROUND = 2;

    private FileDifference() {}

    public static List<String> lines(String name, ScenarioCopy before, ScenarioCopy after) {
        return Stream.concat(before.texts().keySet().stream(), after.texts().keySet().stream())
                .distinct()
                .sorted()
                .flatMap(path -> {
                    List<String> old =
                            before.texts().getOrDefault(path, "").lines().toList();
                    List<String> now =
                            after.texts().getOrDefault(path, "").lines().toList();
                    String shown = ScenarioCopy.shownPath(name, path);
                    return UnifiedDiffUtils.generateUnifiedDiff(
                            shown, shown, old, DiffUtils.diff(old, now), LINES_AROUND)
                            .stream();
                })
                .toList();
    }
}
