package org.sluice.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeParameterTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The published Javadoc is complete. The tool's own check would also want a record's components written twice. */
class ApiDocsTest {
    private static final Path ROOT = Path.of(System.getProperty("sluice.root"));
    private static final Pattern IMPORT = Pattern.compile("(?m)^import (org\\.sluice\\.[a-z.]+\\.[A-Z]\\w*)");

    private static List<Path> published() throws IOException {
        return Files.readAllLines(ROOT.resolve("config/api.txt")).stream()
                .map(ROOT::resolve)
                .toList();
    }

    @Test
    void whatTheManualAndTheExampleImportIsPublished() throws IOException {
        List<Path> published = published();
        try (Stream<Path> example = Files.walk(ROOT.resolve("examples/src"))) {
            for (Path page : Stream.concat(DocsTest.pages(), example.filter(Files::isRegularFile))
                    .toList()) {
                assertThat(IMPORT.matcher(Files.readString(page)).results().map(found -> found.group(1)))
                        .as("Types of %s that config/api.txt must list", page)
                        .allMatch(type ->
                                published.stream().anyMatch(file -> file.endsWith(type.replace('.', '/') + ".java")));
            }
        }
    }

    @Test
    void everyPublishedMemberIsDocumented() throws IOException {
        assertThat(gaps(published())).isEmpty();
    }

    @Test
    void eachKindOfGapIsFound(@TempDir Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("Pair.java"), """
                /** A pair.
                 * @param left one */
                public record Pair<T>(T left, int right) {
                    public static final int NONE = 0;
                    public Pair {}
                    /** Adds. */
                    public int plus(int more) { return more; }
                    /** {@return it} */
                    public int sum() { return right; }
                    @Override public String toString() { return ""; }
                    void hidden() {}
                    /** A way. */
                    public interface Way { void go(); }
                }
                """);

        assertThat(gaps(List.of(source)))
                .containsExactly(
                        "Pair lacks @param <T>",
                        "Pair lacks @param right",
                        "Pair.NONE lacks a comment",
                        "Pair.plus lacks @param more",
                        "Pair.plus lacks @return",
                        "Pair.Way.go lacks a comment");
    }

    private static List<String> gaps(List<Path> sources) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            JavacTask task = (JavacTask)
                    compiler.getTask(null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources));
            Gaps gaps = new Gaps(Trees.instance(task), new ArrayList<>());
            for (CompilationUnitTree unit : task.parse()) {
                unit.getTypeDecls().forEach(type -> gaps.inType(new TreePath(new TreePath(unit), type), ""));
            }
            return gaps.found;
        }
    }

    private record Gaps(Trees trees, List<String> found) {
        void inType(TreePath path, String outer) {
            ClassTree type = (ClassTree) path.getLeaf();
            String name = outer + type.getSimpleName();
            List<VariableTree> components = type.getMembers().stream()
                    .filter(member -> type.getKind() == Tree.Kind.RECORD && member instanceof VariableTree)
                    .map(VariableTree.class::cast)
                    .filter(field -> !field.getModifiers().getFlags().contains(Modifier.STATIC))
                    .toList();
            require(path, name, tags(type.getTypeParameters(), components));
            for (Tree member : type.getMembers()) {
                TreePath inner = new TreePath(path, member);
                if (member instanceof ClassTree nested && isShown(nested.getModifiers(), type)) {
                    inType(inner, name + ".");
                } else if (member instanceof VariableTree field && isShown(field.getModifiers(), type)) {
                    require(inner, name + "." + field.getName(), List.of());
                } else if (member instanceof MethodTree method && isShown(method.getModifiers(), type)) {
                    inMethod(inner, name + "." + method.getName(), components);
                }
            }
        }

        /** An override inherits its comment, and a record's own constructor has the record's. */
        private void inMethod(TreePath path, String name, List<VariableTree> components) {
            MethodTree method = (MethodTree) path.getLeaf();
            List<String> tags = new ArrayList<>(tags(method.getTypeParameters(), method.getParameters()));
            Tree result = method.getReturnType();
            boolean canonical = result == null && !components.isEmpty() && tags.equals(tags(List.of(), components));
            if (result != null && !result.toString().equals("void")) {
                tags.add("@return");
            }
            if (!canonical && !method.getModifiers().toString().contains("@Override")) {
                require(path, name, tags);
            }
        }

        private void require(TreePath path, String name, List<String> tags) {
            String comment = trees.getDocComment(path);
            if (comment == null) {
                found.add(name + " lacks a comment");
            } else {
                tags.stream()
                        .filter(tag -> !comment.contains(tag + " "))
                        .forEach(tag -> found.add(name + " lacks " + tag));
            }
        }

        private static List<String> tags(List<? extends TypeParameterTree> types, List<? extends VariableTree> values) {
            return Stream.concat(
                            types.stream().map(type -> "@param <" + type.getName() + ">"),
                            values.stream().map(value -> "@param " + value.getName()))
                    .toList();
        }

        private static boolean isShown(ModifiersTree modifiers, ClassTree owner) {
            Set<Modifier> flags = modifiers.getFlags();
            return flags.contains(Modifier.PUBLIC)
                    || flags.contains(Modifier.PROTECTED)
                    || (owner.getKind() == Tree.Kind.INTERFACE && !flags.contains(Modifier.PRIVATE));
        }
    }
}
