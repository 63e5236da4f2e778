// Calls a C# `solution`, on .NET or Mono. With the `using` lines inside the namespace, the user's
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

        static int Main()
        {
            var received = new MemoryStream();
            using (var requests = Open("/dev/fd/4", FileAccess.Read)) requests.CopyTo(received);
            request = received.ToArray();
            try
            {
                if (TakePayload() == "0") Describe(Solution());
                else Call(Solution());
            }
            catch (TargetInvocationException thrown)
            {
                Console.Error.WriteLine(thrown.InnerException);
                return 1;
            }
            using (var replies = Open("/dev/fd/3", FileAccess.Write)) Reply.WriteTo(replies);
            return 0;
        }

        static Stream Open(string path, FileAccess access) =>
            new FileStream(path, FileMode.Open, access, FileShare.ReadWrite);

        // Of several: one in Solution, then a public one, then the one with the fewest parameters.
        static MethodInfo Solution()
        {
            const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic
                | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;
            MethodInfo best = null;
            foreach (var type in typeof(Driver).Assembly.GetTypes())
                foreach (var method in type.GetMethods(Any))
                    if (method.Name == "solution" && !method.IsAbstract && (best == null || Rank(method) < Rank(best)))
                        best = method;
            return best;
        }

        static int Rank(MethodInfo method) =>
            (method.DeclaringType.Name == "Solution" ? 0 : 512) + (method.IsPublic ? 0 : 256) + method.GetParameters().Length;

        static void Describe(MethodInfo method)
        {
            PutText(method.ReturnType == typeof(void) ? "void" : Name(method.ReturnType));
            foreach (var parameter in method.GetParameters())
                PutText("\n" + Name(parameter.ParameterType) + (parameter.IsOptional ? "=" : ""));
        }

        static string Name(Type type)
        {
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
            if (item == null) return "?" + type.Name;
            return Name(item) + (type.IsArray && type.GetArrayRank() == 2 ? "[,]" : "[]");
        }

        // The type of the items of an array or a list, or null.
        static Type Item(Type type)
        {
            if (type.IsArray) return type.GetArrayRank() <= 2 ? type.GetElementType() : null;
            var items = type.GetGenericArguments();
            return items.Length == 1 && type.IsAssignableFrom(ListOf(items[0])) ? items[0] : null;
        }

        static Type ListOf(Type item) => typeof(List<>).MakeGenericType(item);

        static void Call(MethodInfo method)
        {
            TakePayload();
            int given = TakeCount();
            var parameters = method.GetParameters();
            var arguments = new object[parameters.Length];
            for (int index = 0; index < arguments.Length; index++)
                arguments[index] = index < given ? Take(parameters[index].ParameterType) : Type.Missing;
            var receiver = method.IsStatic ? null : Activator.CreateInstance(method.DeclaringType, true);
            var clock = System.Diagnostics.Stopwatch.StartNew();
            var result = method.Invoke(receiver, arguments);
            PutLine('t', clock.Elapsed.Ticks * 100);
            Put(result, 0);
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
            if (tag == 'b') return TakePayload() == "1";
            if (tag == 'i') return Convert.ChangeType(TakePayload(), type, CultureInfo.InvariantCulture);
            if (tag == 'f') return Convert.ChangeType(double.Parse(TakePayload(), CultureInfo.InvariantCulture), type);
            int length = TakeCount();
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
            if (value is bool) PutLine('b', (bool)value ? 1 : 0);
            else if (value is string || value is char) PutCounted('s', value.ToString());
            else if (value is double || value is float) PutLine('f', ((IFormattable)value).ToString("R", CultureInfo.InvariantCulture));
            else if (value is IFormattable) PutLine(value is decimal ? 'f' : 'i', value);
            else if (!(value is IEnumerable) || depth >= MaxDepth) PutCounted('x', value == null ? "null" : value.GetType().Name);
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
