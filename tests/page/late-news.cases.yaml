# A step fails before its timeout only when nothing can change. Here the news is no action's work, and comes well after the page is still.
journey: { timeout: 5000 }
pages:
  page: |
    <p id="bl-news">Nothing yet</p><button id="bl-locked" disabled>Locked</button>
    <script>
    const tell = () => { $('bl-news').textContent = state.news = 'Here' };
    const worker = (code) => URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
    const LATE = 1600;
    const sources = {
      timer: () => setTimeout(tell, LATE),
      text: () => setTimeout('tell()', LATE),
      chain: (left = 16) => setTimeout(() => (left ? sources.chain(left - 1) : tell()), 100),
      signal: () => AbortSignal.timeout(LATE).addEventListener('abort', tell),
      task: () => scheduler.postTask(tell, { delay: LATE }),
      poll: () => setInterval(() => fetch('/answer').then(tell), LATE),
      longPoll: () => fetch('/answer?poll&delay=2200').then(tell),
      stream: () => { new EventSource('/late-event').onmessage = tell },
      reconnect: () => { new EventSource('/late-event?again').onmessage = tell },
      socket: () => { new WebSocket(`ws://${location.host}/socket`).onmessage = tell },
      worker: () => { new Worker(worker(`setTimeout(() => postMessage(1), ${LATE})`)).onmessage = tell },
      shared: () => { new SharedWorker(worker(`onconnect = (e) => setTimeout(() => e.ports[0].postMessage(1), ${LATE})`)).port.onmessage = tell },
      frame() { onmessage = tell; document.body.append(Object.assign(document.createElement('iframe'), { hidden: true, src: '/teller' })) },
      broadcast() { (window.channel = new BroadcastChannel('news')).onmessage = tell; new Worker(worker(`setTimeout(() => new BroadcastChannel('news').postMessage(1), ${LATE})`)) },
      image() { Object.assign(new Image(), { onerror: tell, src: '/answer?delay=3600' }) },
      animation() { $('bl-news').animate({ color: ['red', 'blue'] }, LATE).onfinish = tell },
      loose() { document.createElement('p').animate({ color: ['red', 'blue'] }, LATE).onfinish = tell },
      frames: () => requestAnimationFrame((time) => (time > LATE ? tell() : sources.frames())),
      messages() { const { port1, port2 } = new MessageChannel(); port1.onmessage = () => (performance.now() > LATE ? tell() : port2.postMessage(0)); port2.postMessage(0) },
      unlock: () => setTimeout(() => { $('bl-locked').disabled = false }, LATE),
      call: () => setTimeout(() => fetch('/answer?late'), LATE),
      tooLate: () => setTimeout(tell, 60000),
      cleared: () => clearTimeout(setTimeout(tell, LATE)),
      closed: () => new EventSource('/late-event').close(),
      ticking: () => setInterval(() => {}, 200),
    };
    sources[new URLSearchParams(location.search).get('by')]?.();
    </script>
  teller: <script>setTimeout(() => parent.postMessage(1, '*'), 1600)</script>
  styled: |
    <p id="bl-news" style="display: var(--shown, none)">Here</p>
    <script>setTimeout(() => document.head.insertAdjacentHTML('beforeend', '<link rel=stylesheet href="/answer?type=text/css&delay=900&body=p{--shown:block}">'), 1100)</script>
  holding: <meta http-equiv="refresh" content="2;url=/arrived">Wait
  arrived: <p id="bl-news">Here</p>
passes:
  a long timer: { urlQuery: { by: timer }, steps: &news [{ expect: { text: { blockId: news, equals: Here } } }] }
  a timer that is given text: { urlQuery: { by: text }, steps: *news }
  a timer that keeps setting itself: { urlQuery: { by: chain }, steps: *news }
  a signal that times out: { urlQuery: { by: signal }, steps: *news }
  a task with a delay: { urlQuery: { by: task }, steps: *news }
  a poll: { urlQuery: { by: poll }, steps: *news }
  a long poll: { urlQuery: { by: longPoll }, steps: *news }
  an event stream: { urlQuery: { by: stream }, steps: *news }
  an event stream that connects again: { urlQuery: { by: reconnect }, steps: *news }
  a socket: { urlQuery: { by: socket }, steps: *news }
  a worker: { urlQuery: { by: worker }, steps: *news }
  a shared worker: { urlQuery: { by: shared }, steps: *news }
  a hidden frame: { urlQuery: { by: frame }, steps: *news }
  a broadcast: { urlQuery: { by: broadcast }, steps: *news }
  an image outside the page: { urlQuery: { by: image }, steps: *news }
  the end of a long animation: { urlQuery: { by: animation }, steps: *news }
  the end of an animation outside the page: { urlQuery: { by: loose }, steps: *news }
  a loop of animation frames: { urlQuery: { by: frames }, steps: *news }
  a loop of messages: { urlQuery: { by: messages }, steps: *news }
  a late style sheet: { pageId: styled, steps: [{ expect: { visible: news } }] }
  a late refresh: { pageId: holding, steps: *news }
  for a pattern: { urlQuery: { by: timer }, steps: [{ expect: { state: { path: news, matches: ^H } } }] }
  for a call: { urlQuery: { by: call }, steps: [{ expect: { calls: { url: late } } }] }
  for an action: { urlQuery: { by: unlock }, steps: [{ click: locked }] }
fails:
  at once, on a page with nothing left:
    steps: *news
    endsEarly: true
    message: &nothing 'Expected block "news" text to equal "Here" but found "Nothing yet".'
  at once, when the timer is due after the timeout: { urlQuery: { by: tooLate }, steps: *news, endsEarly: true, message: *nothing }
  at once, when the timer was cleared: { urlQuery: { by: cleared }, steps: *news, endsEarly: true, message: *nothing }
  at once, when the stream was closed: { urlQuery: { by: closed }, steps: *news, endsEarly: true, message: *nothing }
  at its timeout, while an interval runs: { urlQuery: { by: ticking }, timeout: 700, steps: *news, endsEarly: false, message: *nothing }
  at once, for an action:
    steps: [{ click: locked }]
    endsEarly: true
    message: 'Expected block "locked" to be actionable: it is disabled.'
  at once, for a call:
    steps: [{ expect: { calls: { url: late } } }]
    endsEarly: true
    message: 'Expected url "late" to have been called at least once but found 0.'
  at its timeout, for a mail, since a server may send it later:
    timeout: 700
    steps: [{ expect: { email: { to: ada@example.test } } }]
    endsEarly: false
    message: 'Expected an email to "ada@example.test": no mail has arrived since the journey began.'
