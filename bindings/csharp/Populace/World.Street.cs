using System;
using System.Text;

namespace Populace
{
    public sealed unsafe partial class World
    {
        public View<int> GetOffers(Place place, Person person = default(Person))
        {
            RawArray offers;
            return Lend(Native.populace_get_offers(handle, place, person, &offers), &offers, at => *(int*)at);
        }

        /// <summary>False if that person is in no scene, or none is played at that place.</summary>
        public bool TryGetScene(Holder holder, out Scene scene)
        {
            var found = Scene.Init();
            Status status = Native.populace_get_scene(handle, holder, &found);
            scene = found;
            return status.Unless(Status.NotFound);
        }

        /// <summary>False for someone who is alone.</summary>
        public bool TryGetGroup(Person person, out Scene group)
        {
            var found = Scene.Init();
            Status status = Native.populace_get_group(handle, person, &found);
            group = found;
            return status.Unless(Status.NotFound);
        }

        /// <summary>False if too many are waiting for a step.</summary>
        public bool RaiseStimulus(StimulusDef def)
        {
            def.Size = (uint)sizeof(StimulusDef);
            return Granted(Native.populace_raise_stimulus(handle, &def));
        }

        public bool RaiseStimulus(string kind, Point position, Person source = default(Person)) =>
            RaiseStimulus(new StimulusDef { Kind = GetText(kind), Position = position, Source = source });

        public Perception GetPerception(Person person)
        {
            var perception = Perception.Init();
            Native.populace_get_perception(handle, person, &perception).Check();
            return perception;
        }

        public View<ThingInfo> GetThings()
        {
            RawArray things;
            return Lend(Native.populace_get_things(handle, &things), &things, at => *(ThingInfo*)at);
        }

        /// <summary>False if they have too few.</summary>
        public bool TryDrop(DropDef def, out Thing thing)
        {
            Thing made;
            def.Size = (uint)sizeof(DropDef);
            Status status = Native.populace_drop(handle, &def, &made);
            thing = made;
            return Granted(status);
        }

        /// <summary>False if it has gone, or they have no room for it.</summary>
        public bool TryPickUp(Person person, Thing thing)
        {
            Status status = Native.populace_pick_up(handle, person, thing);
            return status != Status.NotFound && Granted(status);
        }

        /// <summary>False if its condition is false or it lacks something; GetProblem tells which.</summary>
        public bool TryPerform(Person person, int activity) =>
            Granted(Native.populace_perform(handle, person, activity));

        /// <summary>Why the last call that was refused was.</summary>
        public string GetProblem() => new Text(Native.populace_get_problem(handle)).ToString();

        public void RecordInputs(bool recording) =>
            Native.populace_record_inputs(handle, (byte)(recording ? 1 : 0)).Check();

        public string GetInputs()
        {
            Text script;
            Native.populace_get_inputs(handle, &script).Check();
            return script.ToString();
        }

        /// <summary>Throws, with each line and column, if it cannot be read.</summary>
        public void PlayInputs(string script)
        {
            using (var loader = new Loader())
            {
                byte[] bytes = Encoding.UTF8.GetBytes(script);
                Status status = Native.populace_play_inputs(
                    handle, (byte*)loader.Arena.Copy(bytes), (UIntPtr)bytes.Length, Loader.Log, loader.Context);
                loader.Finish(status, nameof(PlayInputs));
            }
        }

        public Replay GetReplay()
        {
            var replay = Replay.Init();
            Native.populace_get_replay(handle, &replay).Check();
            return replay;
        }
    }
}
