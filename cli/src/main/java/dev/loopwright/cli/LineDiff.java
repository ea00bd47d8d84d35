package dev.loopwright.cli;

import java.util.List;
import java.util.StringJoiner;

/** Both texts in full, each line marked as kept, removed or added, along a longest common subsequence. */
final class LineDiff {
    private LineDiff() {}

    static String between(String before, String after) {
        List<String> old = before.lines().toList();
        List<String> now = after.lines().toList();
        int[][] common = new int[old.size() + 1][now.size() + 1];
        for (int i = old.size() - 1; i >= 0; i--) {
            for (int j = now.size() - 1; j >= 0; j--) {
                common[i][j] = old.get(i).equals(now.get(j))
                        ? common[i + 1][j + 1] + 1
                        : Math.max(common[i + 1][j], common[i][j + 1]);
            }
        }
        StringJoiner diff = new StringJoiner("\n");
        int i = 0;
        int j = 0;
        while (i < old.size() || j < now.size()) {
            if (i < old.size() && j < now.size() && old.get(i).equals(now.get(j))) {
                diff.add(" " + old.get(i++));
                j++;
            } else if (j == now.size() || (i < old.size() && common[i + 1][j] >= common[i][j + 1])) {
                diff.add("-" + old.get(i++));
            } else {
                diff.add("+" + now.get(j++));
            }
        }
        return diff.toString();
    }
}
