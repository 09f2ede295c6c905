interface Voice {
  /** Pitch in Hz at the start and, if it slides, at the end. */
  readonly from: number;
  readonly to?: number;
  readonly seconds: number;
  readonly volume: number;
  /** Seconds until it starts, and then until it is at full volume. */
  readonly delay?: number;
  readonly attack?: number;
}

/** A small synthesizer. It is silent until the first key or touch, as browsers demand. */
export class Sound {
  muted = false;
  private audio: { context: AudioContext; output: AudioNode; hiss: AudioBuffer } | null = null;

  constructor() {
    for (const type of ['keydown', 'pointerup']) addEventListener(type, () => this.wake(), { capture: true });
  }

  tone(voice: Voice & { readonly type?: OscillatorType }): void {
    if (!this.audible) return;
    const oscillator = new OscillatorNode(this.audio!.context, { type: voice.type ?? 'sine' });
    this.play(voice, oscillator, oscillator, oscillator.frequency);
  }

  /** Noise in a band around the pitch. */
  noise(voice: Voice): void {
    if (!this.audible) return;
    const { context, hiss } = this.audio!;
    const source = new AudioBufferSourceNode(context, { buffer: hiss, loop: true });
    const band = new BiquadFilterNode(context, { type: 'bandpass', Q: 1.2 });
    source.connect(band);
    this.play(voice, source, band, band.frequency);
  }

  private get audible(): boolean {
    return !this.muted && this.audio?.context.state === 'running';
  }

  private play(voice: Voice, source: AudioScheduledSourceNode, last: AudioNode, pitch: AudioParam): void {
    const { context, output } = this.audio!;
    const start = context.currentTime + (voice.delay ?? 0);
    const end = start + voice.seconds;
    pitch.setValueAtTime(voice.from, start).exponentialRampToValueAtTime(voice.to ?? voice.from, end);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(voice.volume, start + (voice.attack ?? 0.005))
      .exponentialRampToValueAtTime(0.0005, end);
    last.connect(envelope).connect(output);
    source.onended = () => envelope.disconnect();
    source.start(start);
    source.stop(end);
  }

  private wake(): void {
    if (this.audio) {
      if (this.audio.context.state !== 'running') void this.audio.context.resume();
      return;
    }
    if (typeof AudioContext === 'undefined') return;
    const context = new AudioContext();
    // Many sounds at once would clip.
    const output = new DynamicsCompressorNode(context);
    output.connect(context.destination);
    const hiss = context.createBuffer(1, context.sampleRate, context.sampleRate);
    hiss.getChannelData(0).forEach((_, i, samples) => (samples[i] = Math.random() * 2 - 1));
    this.audio = { context, output, hiss };
  }
}
