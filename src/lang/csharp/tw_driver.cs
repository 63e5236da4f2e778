// Calls C# methods, on .NET or Mono. With the `using` lines inside the namespace, the user's
// classes cannot take the place of the library's.
namespace Thumbwar
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Globalization;
    using System.IO;
    using System.Reflection;
    using System.Text;

    static class Driver
    {
        const int MaxDepth = 32;
        static readonly Encoding Utf8 = new UTF8Encoding(false);
        static readonly MemoryStream Reply = new MemoryStream();
        static byte[] request;
        static int at;
        static bool hasNodes;

        // The arguments are the class to call, and its entry points.
        static int Main(string[] arguments)
        {
            var received = new MemoryStream();
            using (var requests = Open("TW_REQUEST", FileAccess.Read)) requests.CopyTo(received);
            request = received.ToArray();
            try
            {
                using (var replies = Open("TW_REPLY", FileAccess.Write)) Serve(arguments, replies);
            }
            catch (TargetInvocationException thrown)
            {
                Console.Error.WriteLine(thrown.InnerException);
                return 1;
            }
            return 0;
        }

        // Each session but the first loads a new copy of the assembly, with static fields of its own.
        static void Serve(string[] arguments, Stream replies)
        {
            var own = typeof(Driver).Assembly;
            int sessions = TakeCount();
            byte[] image = sessions > 1 ? File.ReadAllBytes(own.Location) : null;
            for (int session = 0; session < Math.Max(sessions, 1); session++)
            {
                var types = (session == 0 ? own : Assembly.Load(image)).GetTypes();
                var entries = new List<MethodBase>();
                for (int index = 1; index < arguments.Length; index++) entries.Add(Find(types, arguments[0], arguments[index]));
                if (sessions == 0) entries.ForEach(Describe);
                else Answer(entries);
                Reply.WriteTo(replies);
                replies.Flush();
                Reply.SetLength(0);
            }
        }

        static Stream Open(string variable, FileAccess access) =>
            new FileStream(Environment.GetEnvironmentVariable(variable), FileMode.Open, access, FileShare.ReadWrite);

        // Of overloads, a public one before any other, and then the one with the fewest parameters.
        static MethodBase Find(Type[] types, string owner, string name)
        {
            const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic
                | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;
            MethodBase best = null;
            foreach (var type in types)
                foreach (var member in type.GetMember(name == "new" ? ".ctor" : name, Any))
                {
                    var entry = member as MethodBase;
                    if (type.Name == owner && entry != null && (best == null || Rank(entry) < Rank(best))) best = entry;
                }
            return best;
        }

        static int Rank(MethodBase entry) => (entry.IsPublic ? 0 : 256) + entry.GetParameters().Length;

        static void Describe(MethodBase entry)
        {
            var result = (entry as MethodInfo)?.ReturnType ?? typeof(void);
            PutText(result == typeof(void) ? "void" : Name(result));
            foreach (var parameter in entry.GetParameters())
                PutText("\n" + Name(parameter.ParameterType) + (parameter.IsOptional ? "=" : ""));
            PutText("\n\n");
        }

        static string Name(Type type)
        {
            if (Nullable.GetUnderlyingType(type) != null) return Name(Nullable.GetUnderlyingType(type)) + "?";
            var code = type.IsEnum ? TypeCode.Object : Type.GetTypeCode(type);
            switch (code)
            {
                case TypeCode.Boolean: return "bool";
                case TypeCode.Char: return "char16";
                case TypeCode.SByte: return "int8";
                case TypeCode.Byte: return "uint8";
                case TypeCode.Single: return "float32";
                case TypeCode.Double: case TypeCode.Decimal: return "float64";
                case TypeCode.Object: break;
                default: return code.ToString().ToLowerInvariant();
            }
            var item = Item(type);
            if (item == null) return Nodes.IsNode(type) ? "node" : "?" + type.Name;
            return Name(item) + (item == typeof(string) ? "?" : "") + (type.IsArray && type.GetArrayRank() == 2 ? "[,]" : "[]");
        }

        // The type of the items of an array or a list, or null.
        static Type Item(Type type)
        {
            if (type.IsArray) return type.GetArrayRank() <= 2 ? type.GetElementType() : null;
            var items = type.GetGenericArguments();
            return items.Length == 1 && type.IsAssignableFrom(ListOf(items[0])) ? items[0] : null;
        }

        static Type ListOf(Type item) => typeof(List<>).MakeGenericType(item);

        static void Answer(List<MethodBase> entries)
        {
            object receiver = null;
            if (hasNodes) Nodes.Forget();
            TakePayload();
            for (int calls = TakeCount(); calls > 0; calls--)
            {
                var entry = entries[TakeCount()];
                bool sendsBack = TakeCount() == 1;
                int given = TakeCount();
                var parameters = entry.GetParameters();
                var arguments = new object[parameters.Length];
                for (int index = 0; index < arguments.Length; index++)
                    arguments[index] = index < given ? Take(parameters[index].ParameterType) : Type.Missing;
                if (receiver == null && !entry.IsConstructor && !entry.IsStatic)
                    receiver = Activator.CreateInstance(entry.DeclaringType, true);
                object result = null;
                var clock = System.Diagnostics.Stopwatch.StartNew();
                if (entry.IsConstructor) receiver = ((ConstructorInfo)entry).Invoke(arguments);
                else result = entry.Invoke(receiver, arguments);
                PutLine('t', clock.Elapsed.Ticks * 100);
                Put(result, 0);
                if (sendsBack) Put(arguments, 0);
            }
            at++;
        }

        static string TakePayload()
        {
            int start = at + 2;
            at = Array.IndexOf(request, (byte)'\n', start) + 1;
            return Utf8.GetString(request, start, at - start - 1);
        }

        static int TakeCount() => int.Parse(TakePayload(), CultureInfo.InvariantCulture);

        static object Take(Type type)
        {
            char tag = (char)request[at];
            type = Nullable.GetUnderlyingType(type) ?? type;
            if (tag == 'g')
            {
                TakePayload();
                hasNodes = true;
                return Nodes.Build(type, (int[][])Take(typeof(int[][])));
            }
            if (tag == 'b') return TakePayload() == "1";
            if (tag == 'i') return Convert.ChangeType(TakePayload(), type, CultureInfo.InvariantCulture);
            if (tag == 'f') return Convert.ChangeType(double.Parse(TakePayload(), CultureInfo.InvariantCulture), type);
            int length = TakeCount();
            if (tag == 'n') return null;
            if (tag == 's')
            {
                at += length + 1;
                return Convert.ChangeType(Utf8.GetString(request, at - length - 1, length), type);
            }
            var item = Item(type);
            if (type.IsArray && type.GetArrayRank() == 2) return TakeGrid(item, length);
            var array = Array.CreateInstance(item, length);
            for (int index = 0; index < length; index++) array.SetValue(Take(item), index);
            return type.IsArray ? array : Activator.CreateInstance(ListOf(item), new object[] { array });
        }

        static Array TakeGrid(Type item, int rows)
        {
            var grid = Array.CreateInstance(item, 0, 0);
            for (int row = 0; row < rows; row++)
            {
                int columns = TakeCount();
                if (row == 0) grid = Array.CreateInstance(item, rows, columns);
                for (int column = 0; column < columns; column++) grid.SetValue(Take(item), row, column);
            }
            return grid;
        }

        static void Put(object value, int depth)
        {
            var grid = value as Array;
            if (value == null) PutLine('n', 0);
            else if (value is bool) PutLine('b', (bool)value ? 1 : 0);
            else if (value is string || value is char) PutCounted('s', value.ToString());
            else if (value is double || value is float) PutLine('f', ((IFormattable)value).ToString("R", CultureInfo.InvariantCulture));
            else if (value is IFormattable) PutLine(value is decimal ? 'f' : 'i', value);
            else if (Nodes.IsNode(value.GetType()))
            {
                PutLine('g', string.Join(" ", Nodes.Links(value.GetType())));
                Put(Nodes.Rows(value), 0);
            }
            else if (!(value is IEnumerable) || depth >= MaxDepth) PutCounted('x', value.GetType().Name);
            else if (grid != null && grid.Rank == 2)
            {
                PutLine('l', grid.GetLength(0));
                for (int row = 0; row < grid.GetLength(0); row++)
                {
                    PutLine('l', grid.GetLength(1));
                    for (int column = 0; column < grid.GetLength(1); column++) Put(grid.GetValue(row, column), depth + 2);
                }
            }
            else
            {
                var items = new List<object>();
                foreach (var item in (IEnumerable)value) items.Add(item);
                PutLine('l', items.Count);
                foreach (var item in items) Put(item, depth + 1);
            }
        }

        // Half of a surrogate pair has no UTF-8.
        static void PutCounted(char tag, string text)
        {
            var bytes = Utf8.GetBytes(text);
            PutLine(Utf8.GetString(bytes) == text ? tag : 'x', bytes.Length);
            PutText(text + "\n");
        }

        static void PutLine(char tag, object payload) =>
            PutText(tag + " " + Convert.ToString(payload, CultureInfo.InvariantCulture) + "\n");

        static void PutText(string text)
        {
            var bytes = Utf8.GetBytes(text);
            Reply.Write(bytes, 0, bytes.Length);
        }
    }
}
