import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/**
 * Builds a program with a call before each statement, on the statement's own line. Its arguments are its own folder, and then
 * javac's, whose files follow the encoding. Its input holds, between NULs, each file to record and its name in JSON.
 */
public class Instrument extends TreePathScanner<Void, Void> implements TaskListener {
    static final String RECORDER = "mayflyrecorder.MayflyRecorder.";
    final List<String> own = List.of(new String(System.in.readAllBytes(), "UTF-8").split("\0")), places = new ArrayList<>();
    final List<JavaFileObject> copies = new ArrayList<>();
    final TreeMap<Long, String> insertions = new TreeMap<>();
    final SourcePositions positions;
    CompilationUnitTree unit;
    String file; // null if it is not recorded

    Instrument(JavacTask task) throws IOException { positions = Trees.instance(task).getSourcePositions(); }

    public static void main(String[] args) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        int firstFile = List.of(args).indexOf("-encoding") + 2;
        List<String> options = List.of(args).subList(1, firstFile);
        var files = javac.getStandardFileManager(null, null, null);
        var task = (JavacTask) javac.getTask(null, files, null, options, null, files.getJavaFileObjects(Arrays.copyOfRange(args, firstFile, args.length)));
        var instrument = new Instrument(task);
        task.addTaskListener(instrument);
        task.analyze(); // which finds and parses each file that the program needs
        Files.writeString(Path.of(args[0], "places.json"), instrument.places.toString());
        javac.run(null, null, null, "-d", args[0], Path.of(args[0], "MayflyRecorder.java").toString());
        System.exit(javac.getTask(null, null, null, options, null, instrument.copies).call() ? 0 : 1);
    }

    @Override public void finished(TaskEvent event) {
        if (event.getKind() != TaskEvent.Kind.PARSE) return;
        try {
            int listed = own.indexOf(Path.of(event.getSourceFile().toUri()).toRealPath().toString());
            file = listed < 0 ? null : own.get(listed + 1);
            unit = event.getCompilationUnit();
            insertions.clear();
            scan(new TreePath(unit), null);
            var text = new StringBuilder(event.getSourceFile().getCharContent(true));
            insertions.descendingMap().forEach((offset, inserted) -> text.insert(offset.intValue(), inserted));
            copies.add(new SimpleJavaFileObject(event.getSourceFile().toUri(), JavaFileObject.Kind.SOURCE) {
                @Override public CharSequence getCharContent(boolean lenient) { return text; }
            });
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override public Void scan(Tree tree, Void none) {
        if (tree == null) return null;
        Tree parent = getCurrentPath().getLeaf();
        var siblings = parent instanceof BlockTree ? ((BlockTree) parent).getStatements() : parent instanceof CaseTree ? ((CaseTree) parent).getStatements() : null;
        if (calls(parent, "(java\\.lang\\.)?(System|Runtime\\.getRuntime\\(\\))\\.(exit|halt)") && tree != part(parent, "getMethodSelect")) {
            return surround(tree, RECORDER + "exiting(", ")", tree);
        } else if (!(tree instanceof StatementTree || parent instanceof CaseTree)) {
            return super.scan(tree, null);
        } else if (parent instanceof CaseTree && tree == part(parent, "getBody")) {
            return surround(tree, "{" + hit(parent) + hit(tree) + (tree instanceof ExpressionTree ? "yield " : ""), "}", parent);
        } else if (tree == part(parent, "getStatement") && !(parent instanceof LabeledStatementTree)) { // a loop's body
            return surround(tree, "{" + hit(parent) + hit(tree), "}", tree);
        } else if (tree == part(parent, "getThenStatement") || tree == part(parent, "getElseStatement")) {
            return surround(tree, "{" + hit(tree), "}", tree);
        } else if (calls(part(tree, "getExpression"), "(?s)(.*[.>])?(this|super)")) { // nothing may come before it in a constructor
            return surround(tree, "", hit(tree), tree);
        } else if (siblings != null && siblings.contains(tree)) {
            return surround(tree, (parent instanceof CaseTree && tree == siblings.get(0) ? hit(parent) : "") + hit(tree), "", tree);
        }
        return super.scan(tree, null);
    }

    Void surround(Tree tree, String before, String after, Tree last) {
        insertions.merge(positions.getStartPosition(unit, tree), before, String::concat);
        super.scan(tree, null);
        if (!after.isEmpty()) insertions.merge(positions.getEndPosition(unit, last), after, String::concat);
        return null;
    }

    /** Returns a call that logs the tree's line. A lambda's lines belong to the method around it. */
    String hit(Tree tree) {
        if (file == null || tree instanceof BlockTree) return "";
        String method = "", owner = "";
        for (Tree outer : getCurrentPath()) {
            if (outer instanceof MethodTree && method.isEmpty() && owner.isEmpty()) method = "." + ((MethodTree) outer).getName();
            if (outer instanceof ClassTree && owner.isEmpty()) owner = ((ClassTree) outer).getSimpleName().toString();
        }
        long line = unit.getLineMap().getLineNumber(positions.getStartPosition(unit, tree));
        places.add("{\"file\":" + file + ",\"line\":" + line + ",\"function\":\"" + owner + method.replace(".<init>", "") + "\"}");
        return RECORDER + "hit(" + (places.size() - 1) + ");";
    }

    static boolean calls(Object tree, String name) {
        return tree instanceof MethodInvocationTree && ((MethodInvocationTree) tree).getMethodSelect().toString().matches(name);
    }

    /** Returns a part of a tree, if its kind has one. Asking by name covers all loops at once, and the arrows that Java 11 lacks. */
    static Object part(Tree tree, String getter) {
        try {
            return tree.getKind().asInterface().getMethod(getter).invoke(tree);
        } catch (ReflectiveOperationException none) {
            return null;
        }
    }
}
