// The nodes of one session, to and from the judge's tables.
namespace Thumbwar
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Reflection;
    using System.Runtime.CompilerServices;

    sealed class Nodes : IEqualityComparer<object>
    {
        const BindingFlags Own = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;
        static readonly Dictionary<int, object> Given = new Dictionary<int, object>();
        static readonly Dictionary<object, int> Numbers = new Dictionary<object, int>(new Nodes());

        // Nodes are told apart by identity, whatever their class says.
        bool IEqualityComparer<object>.Equals(object a, object b) => ReferenceEquals(a, b);
        int IEqualityComparer<object>.GetHashCode(object node) => RuntimeHelpers.GetHashCode(node);

        public static void Forget()
        {
            Given.Clear();
            Numbers.Clear();
        }

        public static bool IsNode(Type type) => type.Name.EndsWith("Node") && type.GetField("val", Own) != null;

        // The names of its link fields.
        public static string[] Links(Type type)
        {
            string all = type.Name == "ListNode" ? "next"
                : type.Name == "TreeNode" ? "left right" : "left right next random neighbors children";
            return Array.FindAll(all.Split(' '), name => type.GetField(name, Own) != null);
        }

        // Any constructor will do, since every field is set afterwards.
        static object Make(Type type)
        {
            var constructor = type.GetConstructors(Own)[0];
            return constructor.Invoke(new object[constructor.GetParameters().Length]);
        }

        public static object Build(Type type, int[][] rows)
        {
            var nodes = new object[rows.Length + 1];
            for (int at = 0; at < rows.Length; at++)
            {
                if (!Given.TryGetValue(rows[at][0], out nodes[at + 1])) Given[rows[at][0]] = nodes[at + 1] = Make(type);
                Numbers[nodes[at + 1]] = rows[at][0];
            }
            var fields = Array.ConvertAll(Links(type), name => type.GetField(name, Own));
            for (int at = 0; at < rows.Length; at++)
            {
                type.GetField("val", Own).SetValue(nodes[at + 1], rows[at][1]);
                var links = (IList)Activator.CreateInstance(typeof(List<>).MakeGenericType(type));
                for (int column = 2; column < rows[at].Length; column++) links.Add(nodes[rows[at][column]]);
                for (int index = 0; index < fields.Length; index++)
                    fields[index].SetValue(nodes[at + 1], fields[index].FieldType == type ? links[index] : links);
            }
            return nodes[1];
        }

        public static List<object> Rows(object root)
        {
            var type = root.GetType();
            var fields = Array.ConvertAll(Links(type), name => type.GetField(name, Own));
            List<object> nodes = new List<object> { root }, rows = new List<object>();
            var positions = new Dictionary<object, int>(new Nodes()) { { root, 1 } };
            for (int at = 0; at < nodes.Count; at++)
            {
                int number;
                Numbers.TryGetValue(nodes[at], out number);
                var row = new List<object> { number, type.GetField("val", Own).GetValue(nodes[at]) };
                foreach (var field in fields)
                {
                    var held = field.GetValue(nodes[at]);
                    foreach (var link in field.FieldType == type ? new[] { held } : (IEnumerable)held ?? new object[0])
                    {
                        if (link != null && !positions.ContainsKey(link))
                        {
                            nodes.Add(link);
                            positions[link] = nodes.Count;
                        }
                        row.Add(link == null ? 0 : positions[link]);
                    }
                }
                rows.Add(row);
            }
            return rows;
        }
    }
}
